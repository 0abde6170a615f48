import type { Word } from "./word";

const SENTENCE_END = /[.!?]+$/;

function fillersFrom(words: readonly Word[], index: number, step: 1 | -1): Word[] {
  const fillers: Word[] = [];
  for (let at = index + step; words[at]?.filler; at += step) fillers.push(words[at] as Word);
  return fillers;
}

/** A word's text when all before it is cut. It takes the capital of an "Um," that began its sentence. */
export function asFirstWord(words: readonly Word[], index: number, text: string): string {
  const opening = fillersFrom(words, index, -1).at(-1);
  const isPlain = !/\p{Lu}/u.test(text);
  return opening && /^\p{Lu}/u.test(opening.text) && isPlain
    ? text.replace(/\p{L}/u, (first) => first.toUpperCase())
    : text;
}

/** A word's text when all after it is cut. It takes the stop of an "um." that ended its sentence. */
export function asLastWord(words: readonly Word[], index: number, text: string): string {
  const stop = SENTENCE_END.exec(fillersFrom(words, index, 1).at(-1)?.text ?? "")?.[0];
  return stop?.length === 1 && !SENTENCE_END.test(text) ? text.replace(/,?$/, stop) : text;
}
