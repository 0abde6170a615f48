import { type AssetCorrection, correctPassage } from "./corrections";
import { fold } from "./fold";
import type { Place } from "./places";
import { endsSentence } from "./segments";
import { joinWords, type Word } from "./word";

/** The text with one stretch replaced. Punctuation stays, and so does the capital that opens a sentence. */
function replaceIn(text: string, { start, end }: Pick<Place, "start" | "end">, replacement: string, opens: boolean) {
  const keepsCapital = opens && /^\P{L}*$/u.test(text.slice(0, start)) && /^\p{Lu}/u.test(text.slice(start));
  const isLowerCase = replacement === replacement.toLowerCase();
  const typed = keepsCapital && isLowerCase ? replacement.replace(/^./u, (first) => first.toUpperCase()) : replacement;
  // Punctuation typed at the end takes the place of the old.
  const rest = /\p{Terminal_Punctuation}$/u.test(typed) ? text.slice(end).replace(/^\p{Term}+/u, "") : text.slice(end);
  return text.slice(0, start) + typed + rest;
}

/** The corrections that put a text in these places of a recording, and the places that they change. */
export function replacePlaces<P extends Place>(
  assetId: string,
  words: readonly Word[],
  places: readonly P[],
  replacement: string,
): { corrections: AssetCorrection[]; changed: P[] } {
  // Places that share a word, as in "Andi/Andi", make one correction.
  const groups: { from: number; to: number; places: P[] }[] = [];
  for (const place of places) {
    const last = groups.at(-1);
    if (last && place.from < last.to) Object.assign(last, { to: place.to, places: [...last.places, place] });
    else groups.push({ from: place.from, to: place.to, places: [place] });
  }

  const [corrections, changed]: [AssetCorrection[], P[]] = [[], []];
  for (const { from, to, places } of groups) {
    const original = joinWords(words.slice(from, to));
    const text = places.reduceRight((text, place) => {
      const [previous, word] = [words[place.from - 1], words[place.from] as Word];
      const shift = joinWords(words.slice(from, place.from + 1)).length - word.text.length;
      const span = { start: place.start + shift, end: place.end + shift };
      return replaceIn(text, span, replacement.trim(), !previous || endsSentence(previous, word));
    }, original);
    if (text === original) continue;
    const passage = words.slice(from, to).map((_, offset) => ({ assetId, words, index: from + offset }));
    corrections.push(...correctPassage(passage, fold(text) ? text : ""));
    changed.push(...places);
  }
  return { corrections, changed };
}
