import { fold, UNSPACED } from "../fold";
import type { Token } from "../retype";

/** What is compared: a word, or one character where a language has no spaces and two writers split it differently. */
export interface Unit {
  key: string;
  /** The index of its word. */
  word: number;
  /** See `lettersIn`. */
  letters: number;
}

const SYLLABLES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** How much there is to say in folded text, in Latin letters. */
export const lettersIn = (key: string): number => key.length + 1.5 * (key.match(SYLLABLES)?.length ?? 0);

export function unitsOf(words: readonly Token[]): Unit[] {
  const units: Unit[] = [];
  for (const [word, { text }] of words.entries()) {
    const whole = fold(text);
    for (const key of (UNSPACED.test(whole) && whole.match(/\P{M}\p{M}*/gu)) || [whole]) {
      if (key) units.push({ key, word, letters: lettersIn(key) });
    }
  }
  return units;
}
