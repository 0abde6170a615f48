import { type AssetCorrection, correctPassage, indexAt } from "./corrections";
import { fold } from "./fold";
import { findPhrase } from "./search";
import { endsSentence } from "./segments";
import { joinWords, type Word } from "./word";

/** Where in the text of a match the phrase itself is, without the punctuation or the other letters around it. */
function spanOf(text: string, phrase: string): [number, number] {
  const literal = text.toLowerCase().indexOf(phrase.toLowerCase());
  if (literal >= 0) return [literal, literal + phrase.length];
  const needle = fold(phrase);
  let start = text.length - 1;
  while (start > 0 && !fold(text.slice(start)).startsWith(needle)) start--;
  let end = start + 1;
  while (end < text.length && fold(text.slice(start, end)) !== needle) end++;
  return [start, end];
}

/** The text of a match with the phrase replaced. Punctuation stays, and so does the capital that opens a sentence. */
function replaceInMatch(match: readonly Word[], previous: Word | undefined, phrase: string, replacement: string) {
  const text = joinWords(match);
  const [start, end] = spanOf(text, phrase);
  const opensSentence = /^\p{Lu}/u.test(text.slice(start)) && (!previous || endsSentence(previous, match[0]));
  const isLowerCase = replacement === replacement.toLowerCase();
  const typed = opensSentence && isLowerCase ? replacement.replace(/^./u, (first) => first.toUpperCase()) : replacement;
  // Punctuation typed at the end takes the place of the old.
  const rest = /\p{Terminal_Punctuation}$/u.test(typed) ? text.slice(end).replace(/^\p{Term}+/u, "") : text.slice(end);
  const result = text.slice(0, start) + typed + rest;
  return fold(result) ? result : "";
}

/** The corrections that replace a phrase in all of an asset's words, one list for each place that changes. */
export function replacePhrase(
  assetId: string,
  words: readonly Word[],
  phrase: string,
  replacement: string,
): AssetCorrection[][] {
  return findPhrase(words, phrase)
    .map((match) => {
      const first = words.indexOf(match[0] as Word, indexAt(words, match[0] as Word));
      const passage = match.map((_, offset) => ({ assetId, words, index: first + offset }));
      return correctPassage(passage, replaceInMatch(match, words[first - 1], phrase.trim(), replacement.trim()));
    })
    .filter((corrections) => corrections.length > 0);
}
