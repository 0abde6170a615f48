/** Letters that Unicode does not split into a base and an accent. */
const PLAIN: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ς: "σ" };

/** Accents, and the optional vowel points of Hebrew and Arabic. Indic, Thai and kana marks spell other words. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0640|\u0670/g;

/** Scripts written without spaces, in which the recogniser's idea of a word is not the reader's. */
export const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}]/u;

const folded = new Map<string, string>();

/** Text reduced to what a search compares: no case, accents, punctuation or spaces. */
export function fold(text: string): string {
  let result = folded.get(text);
  if (result === undefined) {
    result = text
      .normalize("NFKD")
      .toLowerCase()
      .replace(OPTIONAL_MARKS, "")
      .normalize("NFC")
      .replace(/[ßøłđıæœς]/g, (letter) => PLAIN[letter] ?? letter)
      .replace(/[^\p{L}\p{N}\p{M}]/gu, "");
    folded.set(text, result);
  }
  return result;
}
