import { wordsIn } from "./ranges";
import type { SourceTranscripts } from "./source-transcript";
import type { TimeRange } from "./time-range";
import { joinWords, type Word } from "./word";

/** Seconds of one recording. */
export interface SourceRange extends TimeRange {
  assetId: string;
}

/**
 * Some words, by where they are said, so that it shows later corrections and goes with a deleted transcript. Text that
 * no transcript holds, such as a marker's note, is given as it is.
 */
export type Excerpt = SourceRange[] | string;

/** An excerpt with the words on both sides of it. */
export interface Quote {
  before: Excerpt;
  text: Excerpt;
  after: Excerpt;
}

interface Sourced {
  assetId: string;
  sourceStart: number;
  sourceEnd: number;
}

export const sourceRangeOfWord = ({ assetId, sourceStart, sourceEnd }: Sourced): SourceRange => ({
  assetId,
  start: sourceStart,
  end: sourceEnd,
});

/** Takes an excerpt's end past the middle even of a word with no length. */
const HAIR = 1e-6;

export function excerptOf(words: readonly Sourced[], sources: SourceTranscripts): SourceRange[] {
  const ranges: SourceRange[] = [];
  for (const { assetId, sourceStart: start, sourceEnd } of words) {
    const last = ranges.at(-1);
    const follows =
      last?.assetId === assetId &&
      start >= last.end - 2 * HAIR &&
      wordsIn(sources.get(assetId)?.words ?? [], { start: last.end, end: start }).length === 0;
    if (follows) last.end = sourceEnd + HAIR;
    else ranges.push({ assetId, start, end: sourceEnd + HAIR });
  }
  return ranges;
}

function wordsOf(excerpt: Excerpt, sources: SourceTranscripts): Pick<Word, "text" | "spaceBefore">[] {
  if (typeof excerpt === "string") return excerpt ? [{ text: excerpt.trim(), spaceBefore: true }] : [];
  return excerpt.flatMap((range) => wordsIn(sources.get(range.assetId)?.words ?? [], range));
}

export const readExcerpt = (excerpt: Excerpt, sources: SourceTranscripts): string =>
  joinWords(wordsOf(excerpt, sources));

const LONGEST_QUOTE_WORDS = 60;

/** As it reads now, with the spaces between its parts. A long one is shown by its two ends, where a cut can be wrong. */
export function readQuote(quote: Quote, sources: SourceTranscripts): Record<keyof Quote, string> {
  const [before = [], text = [], after = []] = [quote.before, quote.text, quote.after].map((part) =>
    wordsOf(part, sources),
  );
  const ends = [text.slice(0, LONGEST_QUOTE_WORDS / 2), text.slice(-LONGEST_QUOTE_WORDS / 2)];
  return {
    before: joinWords(before) + (before.length > 0 && (text[0]?.spaceBefore ?? true) ? " " : ""),
    text: text.length > LONGEST_QUOTE_WORDS ? ends.map(joinWords).join(" […] ") : joinWords(text),
    after: (after[0]?.spaceBefore ? " " : "") + joinWords(after),
  };
}
