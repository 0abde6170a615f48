import type { TimeRange } from "./time-range";
import { joinWords, type Word } from "./word";

export interface Segment extends TimeRange {
  text: string;
}

type Spoken = Pick<Word, "text" | "spaceBefore" | "language" | "start" | "end">;

const MAX_SEGMENT_SECONDS = 12;

const FINAL_MARK = /(\p{Sentence_Terminal}|…)[\p{Pe}\p{Pf}\p{Pi}"']*$/u;
const CLAUSE_MARK = /[\p{Terminal_Punctuation}–—]["'\p{Pe}\p{Pf}]*$/u;

/** Those that come before a name or a number, where the next word's capital says nothing. */
const ABBREVIATIONS = new Set(
  `mr mrs ms dr prof st mt jr sr sra srta dra vs gen col lt sgt capt rev hon gov sen approx vol e.g i.e
  hr fr nr bzw ca z.b d.h u.a vgl mme mlle sig dott ул им`.split(/\s+/),
);

/** Languages that write "3. Mai" for the third of May. */
const DOTTED_ORDINALS = new Set("de da no nn fi is cs sk pl hu hr sl sr bs et lv tr".split(" "));

export function endsSentence(word: Spoken, next: Spoken | undefined): boolean {
  if (!next) return true;
  const mark = FINAL_MARK.exec(word.text)?.[1];
  if (!mark) return false;
  const quoted = !word.text.endsWith(mark);
  if ((quoted || mark === "." || mark === "…") && /^\P{L}*\p{Ll}/u.test(next.text) && !/^\P{L}*\d/u.test(next.text)) {
    return false;
  }
  if (mark !== "." || quoted) return true;
  // "3." "5" is one number that the recogniser wrote in two pieces.
  if (!next.spaceBefore && /^\d/.test(next.text)) return false;
  const stem = word.text.slice(0, -1).replace(/^\p{P}+/u, "");
  const isInitials = /^(\p{Lu}\.)*\p{Lu}$/u.test(stem) && stem !== "I";
  const isOrdinal = /^\d{1,2}$/.test(stem) && DOTTED_ORDINALS.has(word.language);
  return !(isInitials || isOrdinal || ABBREVIATIONS.has(stem.toLowerCase()));
}

function splitSentences<W extends Spoken>(words: readonly W[]): W[][] {
  const sentences: W[][] = [];
  let first = 0;
  words.forEach((word, index) => {
    if (!endsSentence(word, words[index + 1])) return;
    sentences.push(words.slice(first, index + 1));
    first = index + 1;
  });
  return sentences;
}

/** Sentences, with the long ones split at pauses. */
export function splitSegments<W extends Spoken>(words: readonly W[]): W[][] {
  return splitSentences(words).flatMap(splitLong);
}

export function toSegments(words: readonly Spoken[]): Segment[] {
  return splitSegments(words).map((part) => ({ text: joinWords(part), ...spanOf(part) }));
}

function spanOf(words: readonly Spoken[]): TimeRange {
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}

function splitLong<W extends Spoken>(words: W[]): W[][] {
  const { start, end } = spanOf(words);
  if (words.length < 2 || end - start <= MAX_SEGMENT_SECONDS) return [words];
  let best = { index: 1, score: Number.NEGATIVE_INFINITY };
  for (let index = 1; index < words.length; index++) {
    const [before, after] = [words[index - 1], words[index]] as [W, W];
    // In seconds of pause: a comma is worth a short one, and the middle wins among equals.
    const balance = Math.min(index, words.length - index) / words.length;
    const score = Math.min(after.start - before.end, 3) + (CLAUSE_MARK.test(before.text) ? 0.3 : 0) + balance;
    if (score > best.score) best = { index, score };
  }
  return [...splitLong(words.slice(0, best.index)), ...splitLong(words.slice(best.index))];
}
