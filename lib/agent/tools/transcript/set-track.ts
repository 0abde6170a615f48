import { z } from "zod";
import { fail, succeed, ToolError } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { TRACK_ROLES, type TrackRole } from "@/lib/timeline/choices";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { Track } from "@/lib/timeline/snapshot";
import { fold } from "@/lib/transcript/fold";
import { loadTimelineTranscript } from "./load";
import { readerOf } from "./reader";

export const MAX_NAME_LENGTH = 60;

export interface SoundTrack {
  track: Track;
  role: TrackRole;
  speaker: string;
}

/** The tracks that make a sound, each described by its first recording. */
export function soundTracks({ timeline, recordings, clipKinds }: TimelineTranscript): SoundTrack[] {
  return timeline.tracks.flatMap((track) => {
    const kind = clipKinds.get(track.clips.find(({ audible }) => audible)?.id ?? "");
    const speaker = recordings.find(({ trackIds, speaker }) => speaker && trackIds.includes(track.id))?.speaker ?? "";
    return kind ? [{ track, role: kind === "effect" ? "ignore" : kind, speaker }] : [];
  });
}

/** OpenCut calls every sound track "Audio track", so a track is known by its first recording. */
export function trackLabel({ track }: SoundTrack): string {
  return track.clips.find(({ audible }) => audible)?.name || track.name;
}

function describeTrack(sound: SoundTrack): string {
  const roles = { speech: `speech by “${sound.speaker}”`, music: "music", ignore: "ignored" };
  return `The track of “${trackLabel(sound)}” is ${roles[sound.role]}.`;
}

export const describeTracks = (transcript: TimelineTranscript): string[] => soundTracks(transcript).map(describeTrack);

function parse(text: string) {
  const [, track, what = ""] = /^["“]?(.+?)["”]? (?:is|as|to) ["“]?(.+?)["”]?$/i.exec(text) ?? [];
  if (!track) throw new ToolError("Write it like this: /track Speaker 2 is Ada, or /track Song.mp3 is music.");
  const role = TRACK_ROLES.find((role) => [role, `${role}d`].includes(what.toLowerCase()));
  return role ? { track, role } : { track, speaker: what };
}

export const setTrack = defineTool({
  name: "set_track",
  title: "Speakers and tracks",
  description: "Names a track's speaker, or sets whether the track is speech, music or ignored.",
  parameters: z.object({
    track: z.string().describe("The speaker's present name, the name of a file on the track, or the track's id."),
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
  confirm: ({ track, speaker, role }) =>
    [speaker !== undefined && `Call “${track}” “${speaker}”.`, role && `Give “${track}” the role “${role}”.`]
      .filter(Boolean)
      .join(" "),
  async run({ track: wanted, ...choice }, context) {
    const tracks = soundTracks(await loadTimelineTranscript(context));
    const tests = [
      ({ track }: SoundTrack) => track.id === wanted,
      ({ speaker }: SoundTrack) => fold(speaker) === fold(wanted),
      ({ track }: SoundTrack) => [track, ...track.clips].some(({ name }) => fold(name) === fold(wanted)),
    ];
    const found = tests.map((test) => tracks.filter(test)).find(({ length }) => length > 0) ?? [];
    const id = found.length === 1 ? found[0]?.track.id : undefined;
    if (!id) {
      return fail(
        found.length > 0 ? `Several tracks fit “${wanted}”. Which one?` : `No track with sound is called “${wanted}”.`,
        (found.length > 0 ? found : tracks).map((sound) => ({
          label: [sound.speaker, trackLabel(sound)].filter(Boolean).join(": "),
          tool: "set_track",
          args: { ...choice, track: sound.track.id },
        })),
      );
    }
    await readerOf(context).edit(({ tracks }) => {
      const { role = tracks[id]?.role, speaker = tracks[id]?.speaker } = choice;
      return { tracks: { ...tracks, [id]: { ...(role && { role }), ...(speaker && { speaker }) } } };
    });
    return succeed(describeTracks(await loadTimelineTranscript(context)).join("\n"), null);
  },
});
