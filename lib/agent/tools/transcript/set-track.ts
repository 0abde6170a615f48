import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { MAX_NAME_LENGTH, type RecordingChange, setRecordings } from "@/lib/project/actions/recordings";
import { Failure } from "@/lib/results/failure";
import { failed, propose } from "@/lib/results/result";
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
  title: "Speakers and tracks",
  description: "Names a speaker, or sets whether a recording is speech, music or ignored.",
  parameters: z.object({
    track: z.string().describe("The speaker's present name, a file's name or id, or a track's id."),
    speaker: z.string().trim().max(MAX_NAME_LENGTH).optional().describe("The new name. Empty takes the name away."),
    role: z.enum(TRACK_ROLES).optional().describe("Only speech is transcribed."),
  }),
  command: { name: "track", hint: "speaker or file is name, music, speech or ignored", parse },
  phrases: [
    { pattern: /^(?:(?:re)?name )?(?<rest>speaker \d+ (?:is|as|to) .+)$/i, parse: ({ rest = "" }) => parse(rest) },
    {
      pattern: /^(?:treat|mark) (?<rest>.+ as (?:music|speech|ignored))$/i,
      parse: ({ rest = "" }) => parse(rest),
    },
  ],
  example: "Speaker 2 is Ada",
  async run({ track: wanted, ...choice }, context) {
    const { recordings, timeline } = await context.transcripts.timeline();
    const isCalled = (name: string) => name !== "" && fold(name) === fold(wanted);
    const tracks = timeline.tracks.filter(({ id, name }) => id === wanted || isCalled(name));
    const files = context.project.assets.filter(
      ({ name }) => isCalled(name) || isCalled(name.replace(/\.\w{2,4}$/, "")),
    );
    // A speaker or a track stands for all its recordings. A name that several files or tracks have stands for none.
    const ways: [matches: (recording: Recording) => boolean, allowsSeveral: boolean][] = [
      [({ assetId }) => assetId === wanted, false],
      [({ speaker }) => isCalled(speaker), true],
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
        (found.length > 0 ? found : recordings).map(({ assetId, name, speaker }) => ({
          label: [speaker, name].filter(Boolean).join(": "),
          tool: "set_track",
          args: { ...choice, track: assetId },
        })),
      );
    }
    const { speaker, role } = choice;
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
  apply: setRecordings,
});
