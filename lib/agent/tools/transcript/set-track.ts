import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { type RecordingChange, setRecordings } from "@/lib/project/actions/recordings";
import { MAX_NAME_LENGTH, renameSpeaker } from "@/lib/project/actions/speakers";
import { Failure } from "@/lib/results/failure";
import { failed, propose, type Result } from "@/lib/results/result";
import { kindOfRole, TRACK_ROLES } from "@/lib/timeline/choices";
import type { Recording } from "@/lib/timeline/projection";
import { fold } from "@/lib/transcript/fold";

function parse(text: string) {
  const [, track, what = ""] = /^["“]?(.+?)["”]? (?:is|as|to) ["“]?(.+?)["”]?$/i.exec(text) ?? [];
  if (!track)
    throw new Failure("bad-argument", "Write it like this: /track Speaker 2 is Ada, or /track Song.mp3 is music.");
  const role = TRACK_ROLES.find((role) => [role, `${role}d`].includes(what.toLowerCase()));
  return role ? { track, role } : { track, speaker: what };
}

export const setTrack = defineTool({
  name: "set_track",
  title: "Recordings",
  description: "Sets whether a recording is speech, music or ignored, or names the one person who speaks in all of it.",
  parameters: z.object({
    track: z.string().describe("The speaker's present name, a file's name or id, or a track's id."),
    speaker: z.string().trim().max(MAX_NAME_LENGTH).optional().describe("The new name. Empty takes the name away."),
    role: z.enum(TRACK_ROLES).optional().describe("Only speech is transcribed."),
  }),
  command: { name: "track", hint: "speaker or file is name, music, speech or ignored", parse },
  phrases: [
    {
      pattern: /^(?:treat|mark) (?<rest>.+ as (?:music|speech|ignored))$/i,
      parse: ({ rest = "" }) => parse(rest),
    },
  ],
  example: "Treat Song.mp3 as music",
  async run(
    { track: wanted, ...choice },
    context,
  ): Promise<Result<null, RecordingChange | Parameters<typeof renameSpeaker>[0]>> {
    const { recordings, timeline } = await context.transcripts.timeline();
    const isCalled = (name: string) => name !== "" && fold(name) === fold(wanted);
    const tracks = timeline.tracks.filter(({ id, name }) => id === wanted || isCalled(name));
    const files = context.project.assets.filter(
      ({ name }) => isCalled(name) || isCalled(name.replace(/\.\w{2,4}$/, "")),
    );
    // A speaker or a track stands for all its recordings. A name that several files or tracks have stands for none.
    const ways: [matches: (recording: Recording) => boolean, allowsSeveral: boolean][] = [
      [({ assetId }) => assetId === wanted, false],
      [({ speakers }) => speakers.some(isCalled), true],
      [({ assetId, name }) => isCalled(name) || files.some(({ id }) => id === assetId), false],
      [({ trackIds }) => tracks.some(({ id }) => trackIds.includes(id)), tracks.length === 1],
    ];
    const [matches = () => false, allowsSeveral] = ways.find(([matches]) => recordings.some(matches)) ?? [];
    const found = recordings.filter(matches);
    if (found.length === 0 || (found.length > 1 && !allowsSeveral)) {
      return failed(
        "which-recording",
        found.length > 0
          ? `Several recordings fit “${wanted}”. Which one?`
          : `Nothing with sound is called “${wanted}”.`,
        (found.length > 0 ? found : recordings).map(({ assetId, name, speakers }) => ({
          label: [speakers.join(", "), name].filter(Boolean).join(": "),
          tool: "set_track",
          args: { ...choice, track: assetId },
        })),
      );
    }
    const { speaker, role } = choice;
    // A person is not a recording: others may speak in theirs.
    const person = found.flatMap(({ speakers }) => speakers).find(isCalled);
    if (person !== undefined && speaker && !role)
      return propose(`Call “${person}” “${speaker}”.`, { speaker: person, name: speaker });
    if (person !== undefined && found.some(({ speakers }) => speakers.length > 1)) {
      return failed("which-recording", `Others speak in the same recording as “${person}”. Name the file instead.`);
    }
    const change: RecordingChange = {
      assetIds: found.map(({ assetId }) => assetId),
      speaker,
      kind: role && kindOfRole(role),
    };
    const sentences = [
      speaker !== undefined && `Call “${wanted}” “${speaker}”.`,
      role && `Give “${wanted}” the role “${role}”.`,
    ];
    return propose(sentences.filter(Boolean).join(" "), change);
  },
  apply: (change, context) => ("assetIds" in change ? setRecordings(change, context) : renameSpeaker(change, context)),
});
