import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import type { Edits } from "@/lib/storage/edits";
import { RECORDING, SPEAKER, TRACK, TURN } from "@/lib/storage/record-kinds";
import { put, type RecordWrite, remove } from "@/lib/storage/records";
import type { Recording } from "@/lib/timeline/projection";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { Action } from "../context";

export const MAX_NAME_LENGTH = 60;

/** One sentence for each speaker, one for the music and one for the rest. */
export function describeRecordings(recordings: readonly Recording[]): string[] {
  const groups = new Map<string, string[]>();
  for (const { name, kind, speaker } of recordings) {
    const what = { speech: `speech by “${speaker}”`, music: "music", effect: "ignored" }[kind];
    groups.set(what, [...(groups.get(what) ?? []), `“${name}”`]);
  }
  const list = new Intl.ListFormat("en");
  return [...groups].map(([what, names]) => `${list.format(names)} ${names.length > 1 ? "are" : "is"} ${what}.`);
}

export interface RecordingChange {
  assetIds: readonly string[];
  kind?: RecordingKind;
  /** Empty takes the name away. */
  speaker?: string;
}

/** Says what recordings are, or who speaks in them. OpenCut's project is not changed. */
export const setRecordings: Action<RecordingChange> = ({ assetIds, kind, speaker }, { queue, transcripts }) =>
  queue.add(async () => {
    const name = speaker?.trim();
    if (name && name.length > MAX_NAME_LENGTH) {
      throw new Failure("bad-argument", `A name can have at most ${MAX_NAME_LENGTH} characters.`);
    }
    const chosen = async () =>
      (await transcripts.timeline()).recordings.filter(({ assetId }) => assetIds.includes(assetId));
    const [{ edits }, recordings] = await Promise.all([transcripts.words(), chosen()]);
    if (recordings.length === 0) throw new Failure("gone", "That recording is no longer on the timeline.");
    await transcripts.edit([
      ...(kind ? recordings.map(({ assetId }) => put(RECORDING, assetId, { kind })) : []),
      ...(name === undefined ? [] : nameSpeaker(edits, recordings, name)),
    ]);
    return done(describeRecordings(await chosen()).join(" "));
  });

function nameSpeaker({ speakers, turns, tracks }: Edits, recordings: Recording[], name: string): RecordWrite[] {
  const speakerId = [...speakers].find(([, speaker]) => speaker.name === name)?.[0] ?? crypto.randomUUID();
  const ids = recordings.map(({ assetId }) => assetId);
  const stillSpeak = [speakerId, ...[...turns].flatMap(([id, turn]) => (ids.includes(id) ? [] : turn.speakerId))];
  const silenced = [...speakers.keys()].filter((id) => !stillSpeak.includes(id)).map((id) => remove(SPEAKER, id));
  if (name) {
    return [
      ...silenced,
      put(SPEAKER, speakerId, { name }),
      ...ids.map((assetId) => put(TURN, assetId, { assetId, speakerId })),
    ];
  }
  // A track's name would show in its place.
  const named = [...tracks].filter(([id]) => recordings.some(({ trackIds }) => trackIds.includes(id)));
  return [
    ...silenced,
    ...ids.map((id) => remove(TURN, id)),
    ...named.map(([id, { role }]) => put(TRACK, id, { role })),
  ];
}
