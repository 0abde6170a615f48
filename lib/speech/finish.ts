import { mergeRanges, middleOf, subtractRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { isMissedSpeech, type Unwritten } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";
import { rounded, widenHesitations } from "./edges";
import { findHums } from "./gaps";
import type { Passage } from "./passage";
import type { WindowResult } from "./recognizer";

/** What a model made of a passage. */
export interface Text {
  words: Word[];
  /** Speech that it heard and could not write. */
  missed: Unwritten[];
}

/** By itself, this is no speech. */
const LAUGHTER = /^(a?([hj][aei]){2,}h?|ha)\P{L}*$/iu;

/** The last step for every model and server: keeps what belongs to `own` of a passage that may have had margins. */
export function finish({ words: written, missed }: Text, passage: Passage, own: TimeRange): WindowResult {
  const isOwn = (range: TimeRange) => middleOf(range) >= own.start && middleOf(range) <= own.end;
  const words = widenHesitations(written.every(({ text }) => LAUGHTER.test(text)) ? [] : written, passage);
  const speech = missed
    .map((range) => ({ ...range, start: Math.max(own.start, range.start), end: Math.min(own.end, range.end) }))
    .filter((range) => range.end > range.start && isMissedSpeech(range));
  const hums = words.every(({ measured }) => measured) ? findHums(words, passage).filter(isOwn) : [];
  const unwritten = [...speech, ...subtractRanges(hums, mergeRanges(speech))]
    .map((range) => ({ ...range, start: rounded(range.start), end: rounded(range.end) }))
    .sort((a, b) => a.start - b.start);
  return { start: own.start, end: own.end, words: words.filter(isOwn), ...(unwritten.length > 0 && { unwritten }) };
}
