import { subtractRanges, totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { RecordingChoices } from "./choices";
import { timelineRangeOf } from "./clip-time";
import type { ClipOnTrack, RecordingInUse } from "./recordings";

/** Recordings that play at once for more than this share of the shorter one are two microphones. */
const SIMULTANEOUS_SHARE = 0.5;

interface Speaker {
  name?: string;
  homeTrackId: string;
  assetIds: string[];
  playing: TimeRange[];
}

/** The track that has most of a recording's picture, or else of its sound. Separating the sound does not change it. */
function homeTrackOf(clips: readonly ClipOnTrack[]): string {
  const pictures = clips.filter(({ clip }) => clip.kind === "video");
  const lengths = new Map<string, number>();
  for (const { clip, trackId } of pictures.length > 0 ? pictures : clips) {
    lengths.set(trackId, (lengths.get(trackId) ?? 0) + clip.duration);
  }
  return [...lengths].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

function playAtOnce(a: readonly TimeRange[], b: readonly TimeRange[]): boolean {
  const shared = totalLength(a) - totalLength(subtractRanges(a, b));
  return shared > SIMULTANEOUS_SHARE * Math.min(totalLength(a), totalLength(b));
}

/**
 * Who speaks in each recording, by asset id. Unnamed recordings that follow each other on a track are one person, and
 * people are numbered by `firstWords`, the timeline second at which each recording first says something.
 */
export function nameSpeakers(
  recordings: readonly RecordingInUse[],
  firstWords: ReadonlyMap<string, number>,
  { speakerNames, trackChoices }: RecordingChoices,
): Map<string, string> {
  const firstWord = ({ assetId }: RecordingInUse) => firstWords.get(assetId) ?? Number.MAX_VALUE;
  const speakers: Speaker[] = [];
  for (const { assetId, clips } of recordings.toSorted((a, b) => firstWord(a) - firstWord(b))) {
    const spoken = clips.filter(({ clip, kind }) => clip.audible && kind === "speech");
    if (spoken.length === 0) continue;
    const playing = spoken.map(({ clip }) => timelineRangeOf(clip));
    const homeTrackId = homeTrackOf(clips);
    const ofTrack = [...spoken.map(({ trackId }) => trackId), homeTrackId].map((id) => trackChoices[id]?.speaker);
    const name = speakerNames.get(assetId) || ofTrack.find(Boolean);
    const same = speakers.find((other) =>
      name
        ? other.name === name
        : !other.name && other.homeTrackId === homeTrackId && !playAtOnce(playing, other.playing),
    );
    same?.assetIds.push(assetId);
    same?.playing.push(...playing);
    if (!same) speakers.push({ name, homeTrackId, assetIds: [assetId], playing });
  }
  const taken = new Set(speakers.map(({ name }) => name));
  let number = 0;
  return new Map(
    speakers.flatMap(({ name, assetIds }) => {
      do number++;
      while (!name && taken.has(`Speaker ${number}`));
      return assetIds.map((assetId) => [assetId, name ?? `Speaker ${number}`] as const);
    }),
  );
}
