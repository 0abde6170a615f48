import type { TimeRange } from "./time-range";

/** One spoken word, timed in seconds of its source. */
export interface Word extends TimeRange {
  /** With its punctuation, without surrounding spaces. */
  text: string;
  /** Whether a space goes before it. False inside Chinese, Japanese and Thai text. */
  spaceBefore: boolean;
  /** From 0 to 1. */
  confidence: number;
  /** The language's code, such as "de". */
  language: string;
  /** False when the times are spread over a longer stretch instead of aligned to the audio. Never cut at those. */
  measured: boolean;
  /** On a word that is not `measured`: the one edge that is, as at either end of one word corrected into two. */
  measuredEdge?: "start" | "end";
  /** Set on a hesitation sound such as "um". */
  filler?: true;
}

export const isMeasured = (word: Word, edge: "start" | "end"): boolean => word.measured || word.measuredEdge === edge;

export function joinWords(words: readonly Pick<Word, "text" | "spaceBefore">[]): string {
  return words.map((word, index) => (index > 0 && word.spaceBefore ? ` ${word.text}` : word.text)).join("");
}
