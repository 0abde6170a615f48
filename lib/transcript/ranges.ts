import type { TimeRange } from "./time-range";

export const middleOf = (range: TimeRange): number => (range.start + range.end) / 2;

export const totalLength = (ranges: readonly TimeRange[]): number =>
  ranges.reduce((sum, range) => sum + range.end - range.start, 0);

/** Sorts ranges and joins those that overlap or lie no more than `gap` apart. */
export function mergeRanges(ranges: readonly TimeRange[], gap = 0): TimeRange[] {
  const merged: TimeRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end + gap) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** The parts of `ranges` that lie outside `holes`, merged and in order. */
export function subtractRanges(ranges: readonly TimeRange[], holes: readonly TimeRange[]): TimeRange[] {
  const sortedHoles = mergeRanges(holes);
  const rest: TimeRange[] = [];
  for (let { start, end } of mergeRanges(ranges)) {
    for (let index = firstIndex(sortedHoles, (hole) => hole.end > start); start < end; index++) {
      const hole = sortedHoles[index] ?? { start: end, end };
      if (hole.start > start) rest.push({ start, end: Math.min(hole.start, end) });
      start = hole.end;
    }
  }
  return rest;
}

/** Binary search: the first index that passes a test which, once true, stays true. The length when none does. */
export function firstIndex<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The words, of a list in order, that belong to a range. A word belongs where its middle is, so that ranges which
 * tile a recording share its words out with none lost or doubled.
 */
export function wordsIn<W extends TimeRange>(words: readonly W[], range: TimeRange): W[] {
  return words.slice(
    firstIndex(words, (word) => middleOf(word) >= range.start),
    firstIndex(words, (word) => middleOf(word) >= range.end),
  );
}
