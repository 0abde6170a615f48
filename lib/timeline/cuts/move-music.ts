import type { Clip } from "../snapshot";
import { endOf } from "./frames";
import { type Move, type Placed, piecesIn, stretchOf } from "./layout";
import { mendMusic, plannedMusic, type Song } from "./music";

/**
 * One track's music after a move, among its `others`. A song plays on under all that moves within it, and goes along
 * when it lies within the passage. Any other closes up where the passage leaves, and plays on where it lands.
 */
export function moveMusic(
  songs: ReadonlyMap<Clip, Song>,
  moves: readonly Move[],
  passage: Move,
  others: readonly Placed[],
): Placed[] {
  const firstOf = (clip: Clip) => songs.get(clip)?.first ?? clip;
  const ends = new Map([...songs.keys()].map((clip) => [firstOf(clip), endOf(clip)]));
  const landing = { start: passage.to, end: passage.to + passage.end - passage.start };
  const changed = { start: Math.min(passage.start, landing.start), end: Math.max(passage.end, landing.end) };
  const pieces = [...songs.keys()]
    .flatMap((clip) => {
      const [start, end] = [firstOf(clip).start, ends.get(firstOf(clip)) ?? 0];
      const goesAlong =
        (start <= changed.start && end >= changed.end) || (start >= passage.start && end <= passage.end);
      return piecesIn(clip, moves).filter(({ move }) => goesAlong || move !== passage);
    })
    .sort((a, b) => a.start - b.start);

  const isLandingFree = ![...others, ...pieces].some(
    (piece) => piece.start < landing.end && endOf(piece) > landing.start,
  );
  const placed: Placed[] = [];
  for (const piece of pieces) {
    const { clip, start, duration } = piece;
    let last = placed.at(-1);
    if (last && isLandingFree && endOf(last) === landing.start && start === landing.end)
      last.duration = start - last.start;
    if (last?.clip === clip && endOf(last) === start) last.duration += duration;
    else {
      last = { clip, offset: 0, start, duration, ...(clip.animated && { volumeFrom: [] }) };
      placed.push(last);
    }
    last.volumeFrom?.push(stretchOf(piece));
  }

  // Each song starts at its start, and goes on from where it was, whichever of its clips comes next.
  const played = new Map<Clip, number>();
  for (const piece of placed) {
    const first = firstOf(piece.clip);
    piece.offset = (played.get(first) ?? 0) - Math.round((piece.clip.trimStart - first.trimStart) / first.rate);
    played.set(first, (played.get(first) ?? 0) + piece.duration);
  }
  mendMusic(plannedMusic(placed, songs));
  return placed.filter(({ duration }) => duration > 0);
}
