import { distance } from "fastest-levenshtein";

const BY_CHARACTER = new Set(["zh", "ja", "th", "yue"]);
const SPELLED: Record<string, string> = { mr: "mister", mrs: "missus", dr: "doctor", st: "saint" };

/** Lower case, no punctuation, no hesitations. Chinese, Japanese and Thai are scored by character. */
export function scoringUnits(text: string, language: string): string[] {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  if (BY_CHARACTER.has(language)) return [...plain.replaceAll(" ", "")];
  const words = plain.split(" ").filter(Boolean);
  return language === "en"
    ? words.filter((word) => !/^u[hm]+$/.test(word)).map((word) => SPELLED[word] ?? word)
    : words;
}

export function countErrors(reference: string, text: string, language: string): { errors: number; words: number } {
  const symbols = new Map<string, string>();
  const encode = (units: string[]) =>
    units
      .map((unit) => symbols.get(unit) ?? symbols.set(unit, String.fromCharCode(symbols.size + 1)).get(unit))
      .join("");
  const expected = encode(scoringUnits(reference, language));
  return { errors: distance(expected, encode(scoringUnits(text, language))), words: expected.length };
}
