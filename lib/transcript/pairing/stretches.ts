import { findMatches, type Match } from "./matches";
import type { Unit } from "./units";

/** Matches with no more letters than this between them, on either side, are one stretch. */
const NEAR_LETTERS = 20;
/** Any two texts share "of the". A stretch counts from this many letters, and from more when it is out of order. */
const LEAST_LETTERS = 16;
const LEAST_MOVED_LETTERS = 30;
const MOST_ROUNDS = 30;

/** The letters before each unit, and in all. */
function offsetsOf(units: readonly Unit[]): number[] {
  const offsets = [0];
  for (const { letters } of units) offsets.push((offsets.at(-1) as number) + letters);
  return offsets;
}

export const matchUnits = (heard: readonly Unit[], written: readonly Unit[]): Match[] =>
  findMatches(
    heard.map(({ key }) => key),
    written.map(({ key }) => key),
  );

/** The matches that are no accident. Each round finds what is in order, so scenes recorded out of order take several. */
export function matchStretches(heard: readonly Unit[], written: readonly Unit[]): Match[] {
  const [heardAt, writtenAt] = [offsetsOf(heard), offsetsOf(written)];
  const between = (offsets: number[], from: number, to: number) => (offsets[to] ?? 0) - (offsets[from + 1] ?? 0);
  const shorter = Math.min(heardAt.at(-1) ?? 0, writtenAt.at(-1) ?? 0);
  let [freeHeard, freeWritten] = [[...heard.keys()], [...written.keys()]];
  let found: Match[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pick = (units: readonly Unit[], indexes: number[]) => indexes.map((index) => units[index] as Unit);
    const matches = matchUnits(pick(heard, freeHeard), pick(written, freeWritten)).map(
      ([x, y]) => [freeHeard[x], freeWritten[y]] as Match,
    );
    const stretches: Match[][] = [];
    for (const match of matches) {
      const last = stretches.at(-1)?.at(-1);
      const apart = last && Math.max(between(heardAt, last[0], match[0]), between(writtenAt, last[1], match[1]));
      if (apart !== undefined && apart <= NEAR_LETTERS) stretches.at(-1)?.push(match);
      else stretches.push([match]);
    }
    const least = round === 0 ? Math.min(LEAST_LETTERS, shorter / 2) : LEAST_MOVED_LETTERS;
    const kept = stretches
      .map((stretch) => trimStrays(stretch, heard))
      .filter((stretch) => stretch.reduce((sum, [x]) => sum + (heard[x]?.letters ?? 0), 0) >= least);
    if (kept.length === 0) break;
    found = found.concat(kept.flat());
    freeHeard = outside(freeHeard, kept, 0);
    freeWritten = outside(freeWritten, kept, 1);
  }
  return found.sort(([x], [y]) => x - y);
}

/** Up to this long, a word that matches alone at the end of a stretch may be any "the". */
const STRAY_LETTERS = 4;

function trimStrays(stretch: Match[], heard: readonly Unit[]): Match[] {
  const isStray = (index: number, step: number) => {
    const [[x, y], next] = [stretch[index] as Match, stretch[index + step] as Match];
    const skips = Math.max(Math.abs(next[0] - x), Math.abs(next[1] - y)) - 1;
    return skips > 1 && (heard[x]?.letters ?? 0) <= STRAY_LETTERS;
  };
  let [first, last] = [0, stretch.length - 1];
  while (first < last && isStray(first, 1)) first++;
  while (first < last && isStray(last, -1)) last--;
  return stretch.slice(first, last + 1);
}

function outside(indexes: number[], stretches: Match[][], side: 0 | 1): number[] {
  let next = 0;
  return indexes.filter((index) => {
    while ((stretches[next]?.at(-1)?.[side] ?? Infinity) < index) next++;
    return index < (stretches[next]?.[0]?.[side] ?? Infinity);
  });
}
