import { fold, UNSPACED } from "./fold";
import { firstIndex } from "./ranges";
import { joinWords, type Word } from "./word";

/** Where a phrase stands in a recording's words. */
export interface Place {
  /** The indexes of the words that hold it: from the first, up to the second. */
  from: number;
  to: number;
  /** The phrase itself, in characters from the start of the first of those words. */
  start: number;
  end: number;
  /** False where it may well be another word, so that it is replaced only when the user says so. */
  sure: boolean;
}

/** A run of letters and digits, or one character of a script without spaces. */
interface Part {
  start: number;
  end: number;
  folded: string;
}

const PART = new RegExp(`(?=\\p{L})${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}])+|\\p{M}`, "gu");

const partsOf = (text: string): Part[] =>
  [...text.matchAll(PART)].map(({ 0: part, index }) => ({
    start: index,
    end: index + part.length,
    folded: fold(part),
  }));

const indexes = new WeakMap<readonly Word[], { text: string; offsets: number[]; parts: Part[] }>();

function indexOf(words: readonly Word[]) {
  let index = indexes.get(words);
  if (!index) {
    const text = joinWords(words);
    let end = 0;
    const offsets = words.map((word, at) => {
      end += Number(at > 0 && word.spaceBefore) + word.text.length;
      return end - word.text.length;
    });
    index = { text, offsets, parts: partsOf(text) };
    indexes.set(words, index);
  }
  return index;
}

/** Unlike punctuation, these are part of a word such as "C++" or "50%". */
const SYMBOL = /[\p{S}#%&@]/u;
/** What is left of the word on either side of a match, when a hyphen, a stop or the like joins it on. */
const JOINED_BEFORE = /([\p{L}\p{N}]+)([^\p{L}\p{N}\s—–…])$/u;
const JOINED_AFTER = /^([^\p{L}\p{N}\s—–…])([\p{L}\p{N}]+)/u;
/** As in "l'Andi" and "dell'Andi". */
const ELIDED = /^(?:[cdjlmnst]|\p{L}*qu|\p{L}*ll|un)$/iu;

type Verdict = "sure" | "unsure" | "no";

/** Whether the phrase is a word of its own here. "Catherine's" is a form of "Catherine", but "can't" is none of "can". */
function judgeEdges(before: string, match: string, after: string, isName: boolean): Verdict[] {
  const [, left = "", leftJoint] = (!UNSPACED.test(match.charAt(0)) && JOINED_BEFORE.exec(before)) || [];
  const [, rightJoint, right = ""] = (!UNSPACED.test(match.slice(-1)) && JOINED_AFTER.exec(after)) || [];
  const judge = (joint: string | undefined, neighbours: string, apostrophe: Verdict): Verdict => {
    if (!joint || UNSPACED.test(neighbours)) return "sure";
    if (/^\d\d$/.test(neighbours) && joint !== "-") return "no";
    if (/['’]/.test(joint)) return apostrophe;
    return isName && joint !== "." ? "sure" : "unsure";
  };
  return [
    judge(leftJoint, left.slice(-1) + match.charAt(0), ELIDED.test(left) && match.length > 2 ? "sure" : "no"),
    judge(rightJoint, match.slice(-1) + right.charAt(0), right === "t" ? "no" : "sure"),
  ];
}

/**
 * Every place where a phrase stands as whole words, in any case and with any accents. Unlike a search, it keeps words
 * apart: "Andi" is not in "and I".
 */
export function findPlaces(words: readonly Word[], wanted: string): Place[] {
  const phrase = wanted.trim();
  const needle = partsOf(phrase);
  const [first, last] = [needle[0], needle.at(-1)];
  if (!first || !last) return [];
  const [lead, tail] = [phrase.slice(0, first.start), phrase.slice(last.end)];
  const isName = /^\p{Lu}/u.test(phrase);
  const { text, offsets, parts } = indexOf(words);

  const found: (Place & { isCapital: boolean })[] = [];
  for (let at = 0; at + needle.length <= parts.length; at++) {
    const closing = parts[at + needle.length - 1] as Part;
    // A name's plural, or its possessive where that takes no apostrophe. It can as well be another name.
    const isInflected = isName && closing.folded === `${last.folded}s`;
    if (!needle.every((part, by) => parts[at + by]?.folded === part.folded || (part === last && isInflected))) continue;
    let [start, end] = [(parts[at] as Part).start, closing.end - Number(isInflected)];
    if (text.endsWith(lead, start)) start -= lead.length;
    else if (SYMBOL.test(lead)) continue;
    if (text.startsWith(tail, end)) end += tail.length;
    else if (SYMBOL.test(tail)) continue;

    const [match, after] = [text.slice(start, end), text.slice(end, end + 40)];
    const verdicts = judgeEdges(text.slice(Math.max(0, start - 40), start), match, after, isName);
    if (verdicts.includes("no")) continue;
    const stops = (written: string) => written.match(/\p{Sentence_Terminal}\s/gu)?.length ?? 0;
    const isOdd = isInflected || stops(match) > stops(phrase) || /^[+#]/.test(after);
    const from = firstIndex(offsets, (offset) => offset > start) - 1;
    const origin = offsets[from] as number;
    found.push({
      from,
      to: firstIndex(offsets, (offset) => offset >= end),
      start: start - origin,
      end: end - origin,
      sure: !isOdd && !verdicts.includes("unsure"),
      isCapital: /^\p{Lu}/u.test(match),
    });
    at += needle.length - 1;
  }
  // Where the transcript tells "Will" from "will", so must we.
  const tellsApart = isName && needle.length === 1 && found.some(({ isCapital }) => isCapital);
  return found.map(({ isCapital, ...place }) => ({ ...place, sure: place.sure && (isCapital || !tellsApart) }));
}
