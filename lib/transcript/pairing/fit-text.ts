import { fold, UNSPACED } from "../fold";
import { retype, type Token } from "../retype";
import { joinWords, type Word } from "../word";
import { pairWords } from "./pair-words";

/** Heard words as a text writes them. Each keeps its own times, and a word that the text leaves out stays. */
export function fitText(heard: readonly Word[], written: readonly Token[]): Word[] {
  const words: Word[] = [];
  let done = 0;
  for (const pair of pairWords(heard, written, { isSaid: true })) {
    const replaced = heard.slice(pair.heard.from, pair.heard.to);
    const tokens = splitLike(replaced, written.slice(pair.written.from, pair.written.to));
    const [first, ...others] = retype(replaced, tokens) as [Word, ...Word[]];
    // The text knows the space before a word only where it also holds the word before.
    if (pair.written.from > 0 && pair.heard.from === done) first.spaceBefore = tokens[0]?.spaceBefore ?? true;
    words.push(...heard.slice(done, pair.heard.from), first, ...others);
    done = pair.heard.to;
  }
  return words.concat(heard.slice(done));
}

/** Text without spaces can be split anywhere, so it is split where the heard words were measured. */
function splitLike(heard: readonly Word[], tokens: readonly Token[]): readonly Token[] {
  const text = joinWords(tokens);
  if (!UNSPACED.test(text) || /[\sa-z\d]/i.test(text)) return tokens;
  const characters = text.match(/[^\p{L}\p{N}]*[\p{L}\p{N}][^\p{L}\p{N}\p{Ps}\p{Pi}]*/gu) ?? [];
  if (characters.join("") !== text) return tokens;
  const lengths = heard.map((word) => fold(word.text).replace(/\p{M}/gu, "").length || 1);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  let [passed, from] = [0, 0];
  const parts = lengths.map((length, index) => {
    passed += length;
    const part = characters.slice(from, Math.round((characters.length * passed) / total));
    from += part.length;
    return { text: part.join(""), spaceBefore: index === 0 && (tokens[0]?.spaceBefore ?? false) };
  });
  return parts.every((part) => part.text) ? parts : tokens;
}
