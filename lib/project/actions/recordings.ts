import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { listOf } from "@/lib/results/wording";
import type { Edits } from "@/lib/storage/edits";
import { RECORDING, TRACK, TURN, VOICE_OWNER } from "@/lib/storage/record-kinds";
import { put, remove } from "@/lib/storage/records";
import type { Recording, TimelineTranscript } from "@/lib/timeline/projection";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { Action } from "../context";
import { cleanName, SpeakerWrites } from "./speakers";

/** One sentence for each speaker, one for the music and one for the rest. */
export function describeRecordings(recordings: readonly Recording[]): string[] {
  const groups = new Map<string, string[]>();
  for (const { name, kind, speakers } of recordings) {
    const people = listOf(speakers.map((speaker) => `“${speaker}”`));
    const what = { speech: `speech by ${people}`, music: "music", effect: "ignored" }[kind];
    groups.set(what, [...(groups.get(what) ?? []), `“${name}”`]);
  }
  return [...groups].map(([what, names]) => `${listOf(names)} ${names.length > 1 ? "are" : "is"} ${what}.`);
}

export interface RecordingChange {
  assetIds: readonly string[];
  kind?: RecordingKind;
  /** Empty takes the name away. */
  speaker?: string;
}

/** Says what recordings are, or who speaks in them. OpenCut's project is not changed. */
export const setRecordings: Action<RecordingChange> = ({ assetIds, kind, speaker }, context) =>
  context.queue.add(async () => {
    const { transcripts } = context;
    const name = speaker === undefined ? undefined : cleanName(speaker);
    const chosenIn = ({ recordings }: TimelineTranscript) =>
      recordings.filter(({ assetId }) => assetIds.includes(assetId));
    const [{ edits }, transcript] = await Promise.all([transcripts.words(), transcripts.timeline()]);
    const ids = chosenIn(transcript).map(({ assetId }) => assetId);
    if (ids.length === 0) throw new Failure("gone", "That recording is no longer on the timeline.");
    const change = new SpeakerWrites(edits);
    if (kind) change.writes.push(...ids.map((id) => put(RECORDING, id, { kind })));
    if (name) for (const assetId of ids) change.giveRecording(assetId, name);
    if (name === "") {
      unnameRecordings(change, edits, transcript, ids);
      // Names of several voices are not what the user sees there, and show again.
      const hasOneVoice = (id: string) => ids.includes(id) && transcript.cast.get(id)?.voices.length === 1;
      for (const [id, { assetId }] of edits.voiceOwners)
        if (hasOneVoice(assetId)) change.writes.push(remove(VOICE_OWNER, id));
    }
    await transcripts.edit(change.writes);
    return done(describeRecordings(chosenIn(await transcripts.timeline())).join(" "));
  });

/** Takes away the name for all of each recording. Its track's would show in its place, so that passes to the track's others. */
export function unnameRecordings(
  change: SpeakerWrites,
  { tracks }: Edits,
  { timeline, cast, choices }: TimelineTranscript,
  assetIds: readonly string[],
): void {
  change.writes.push(...assetIds.map((id) => remove(TURN, id)));
  for (const { id, clips } of timeline.tracks) {
    const { role, speaker } = tracks.get(id) ?? {};
    const onTrack = new Set(clips.flatMap(({ assetId }) => assetId ?? []));
    if (!speaker || !assetIds.some((assetId) => onTrack.has(assetId))) continue;
    change.writes.push(put(TRACK, id, { role }));
    for (const assetId of onTrack) {
      if (assetIds.includes(assetId) || choices.speakerNames.has(assetId) || !cast.has(assetId)) continue;
      change.giveRecording(assetId, speaker);
    }
  }
}
