import { type Placement, sourceRangeOf } from "./clip-time";
import type { TimelineTranscript } from "./projection";
import type { TimelineSnapshot } from "./snapshot";
import type { TimelineWord } from "./timeline-word";

/** The same for a word before and after an edit, and for the copies of a repeated clip. */
export const wordKey = ({ trackId, assetId, sourceStart }: TimelineWord): string =>
  `${trackId} ${assetId} ${sourceStart}`;

/** Where words that were selected on an earlier timeline are now. Those that are gone are left out. */
export function followWords(
  words: readonly TimelineWord[],
  seen: TimelineSnapshot,
  { timeline, words: present }: TimelineTranscript,
): TimelineWord[] {
  if (timeline.sceneId !== seen.sceneId) return [];
  const wanted = new Set(words.map(({ sourceStart }) => sourceStart));
  const copies = new Map<string, TimelineWord[]>();
  for (const word of present.filter(({ sourceStart }) => wanted.has(sourceStart))) {
    if (!copies.get(wordKey(word))?.push(word)) copies.set(wordKey(word), [word]);
  }
  const placesOf = ({ assetId, trackId, sourceStart, sourceEnd }: TimelineWord) => {
    const middle = (sourceStart + sourceEnd) / 2;
    const clips = seen.tracks.find(({ id }) => id === trackId)?.clips ?? [];
    return clips.filter((clip) => clip.assetId === assetId && plays(clip, middle));
  };

  return words.flatMap((old) => {
    const found = copies.get(wordKey(old)) ?? [];
    const same = found.find(({ clipId }) => clipId === old.clipId);
    if (same) return same;
    // Cuts keep the copies of a repeated passage in order. When one is gone, no other may stand in for it.
    const before = placesOf(old);
    return (found.length === before.length && found[before.findIndex(({ id }) => id === old.clipId)]) || [];
  });
}

function plays(clip: Placement, sourceTime: number): boolean {
  const { start, end } = sourceRangeOf(clip);
  return start <= sourceTime && sourceTime < end;
}
