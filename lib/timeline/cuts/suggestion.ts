import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords, type Word } from "@/lib/transcript/word";
import type { TimelineTranscript } from "../projection";
import { spokenIn } from "./spoken";

/** One row of a list that the user reviews: a stretch of timeline seconds, with its words and those around it. */
export interface Suggestion extends TimeRange {
  before: string;
  /** Empty where nothing is said. */
  text: string;
  after: string;
  ticked: boolean;
  /** What it is, or why it needs a look. */
  remark?: string;
}

const CONTEXT_WORDS = 5;
const LONGEST_QUOTE_WORDS = 60;

/** A long passage is shown by its two ends, which is where a cut can be wrong. */
export function quote(words: readonly Pick<Word, "text" | "spaceBefore">[]): string {
  if (words.length <= LONGEST_QUOTE_WORDS) return joinWords(words);
  return `${joinWords(words.slice(0, LONGEST_QUOTE_WORDS / 2))} […] ${joinWords(words.slice(-LONGEST_QUOTE_WORDS / 2))}`;
}

/** With a `doubt` it is listed but not ticked. */
export function suggest(
  transcript: TimelineTranscript,
  { start, end }: TimeRange,
  { remark, doubt }: { remark?: string; doubt?: string } = {},
): Suggestion {
  const { words } = transcript;
  const first = firstIndex(words, (word) => middleOf(word) >= start);
  const next = firstIndex(words, (word) => middleOf(word) >= end);
  return {
    start,
    end,
    before: joinWords(words.slice(Math.max(0, first - CONTEXT_WORDS), first)),
    text: quote(spokenIn(transcript, { start, end })),
    after: joinWords(words.slice(next, next + CONTEXT_WORDS)),
    ticked: doubt === undefined,
    remark: doubt ?? remark,
  };
}
