import { firstIndex, middleOf, wordsIn } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { TimelineTranscript } from "../projection";
import type { TimelineWord } from "../timeline-word";

/** The words of all speakers that a cut of this range removes, in order. */
export function spokenIn({ tracks }: TimelineTranscript, range: TimeRange): TimelineWord[] {
  return tracks.flatMap(({ words }) => wordsIn(words, range)).sort((a, b) => a.start - b.start);
}

/** The words that a cut at this time falls between: of all speakers, the last to end and the first to start. */
export function wordsAround(
  { tracks }: TimelineTranscript,
  time: number,
): { before?: TimelineWord; after?: TimelineWord } {
  let before: TimelineWord | undefined;
  let after: TimelineWord | undefined;
  for (const { words } of tracks) {
    const index = firstIndex(words, (word) => middleOf(word) >= time);
    const [last, next] = [words[index - 1], words[index]];
    if (last && (!before || last.end > before.end)) before = last;
    if (next && (!after || next.start < after.start)) after = next;
  }
  return { before, after };
}

/** From the first word's start to the last word's end. There must be one. */
export function spanOf(words: readonly TimeRange[]): TimeRange {
  return {
    start: (words[0] as TimeRange).start,
    end: words.reduce((end, word) => Math.max(end, word.end), 0),
  };
}

/** Those of a list in order, such as one speaker's words, that reach into a range. */
export function overlapping<R extends TimeRange>(ranges: readonly R[], { start, end }: TimeRange): R[] {
  return ranges.slice(
    firstIndex(ranges, (range) => range.end > start),
    firstIndex(ranges, (range) => range.start >= end),
  );
}
