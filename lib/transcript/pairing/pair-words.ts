import { distance } from "fastest-levenshtein";
import { fold, UNSPACED } from "../fold";
import { isWord, type Token } from "../retype";
import type { Word } from "../word";
import { matchStretches, matchUnits } from "./stretches";
import { lettersIn, type Unit, unitsOf } from "./units";

/** Indexes, up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

/** Heard words, and the written words that stand for the same speech. */
export interface Pair {
  heard: Span;
  written: Span;
  /** Whether they were found by their very letters, and not by likeness or by their place. */
  exact: boolean;
}

/** From 0 to 1: the share of letters that need no change. Words this alike are the same beside any pair. */
const ALIKE = 0.6;
/** Between two pairs less will do, and less still where the speech model was unsure. */
const ALIKE_BETWEEN = 0.4;
const SURE = 0.8;
/** The most letters between two pairs that are taken as misheard: when alike, and when only of a similar length. */
const LONGEST_ALIKE = 80;
const LONGEST_UNLIKE = 24;
/** One word is heard as up to this many, or the other way round. */
const MOST_PARTS = 3;

const SIGN = /[%°\p{Sc}]/u;
const ABBREVIATION = /^\p{Lu}\p{Ll}{1,3}\.$/u;

const likeness = (a: string, b: string) => 1 - distance(a, b) / Math.max(a.length, b.length, 1);
const size = ({ from, to }: Span) => to - from;

/**
 * Which written words stand for which heard ones, in the order heard. What is in no pair was only said, or only
 * written. `isSaid` is for a text that is known to be what was said from the first of these words to the last.
 */
export function pairWords(heard: readonly Word[], written: readonly Token[], { isSaid = false } = {}): Pair[] {
  const exact = pairExactly(unitsOf(heard), unitsOf(written), isSaid);
  const taken = new Uint8Array(written.length);
  const pairs: Pair[] = [];
  const take = (pair: Pair) => taken.fill(1, pair.written.from, pair.written.to);
  const add = (pair: Pair) => take(pair) && pairs.push(pair);
  exact.forEach(add);
  if (exact.length === 0 && !isSaid) return [];

  const keyOf = (words: readonly Token[], { from, to }: Span) =>
    words.slice(from, to).reduce((key, { text }) => key + fold(text), "");
  const isFree = ({ from, to }: Span) => from >= 0 && to <= written.length && !taken.subarray(from, to).includes(1);
  const isSure = ({ from, to }: Span) => heard.slice(from, to).every(({ confidence }) => confidence >= SURE);
  /** "1500" looks much like "1600", and is something else to say. */
  const isOtherNumber = (said: Span, wrote: Span) => {
    const [a, b] = [keyOf(heard, said), keyOf(written, wrote)].map((key) => key.replace(/\D/g, ""));
    return !isSaid && a && b && a !== b && isSure(said);
  };
  const hasFiller = ({ from, to }: Span) => heard.slice(from, to).some(({ filler }) => filler);

  /** The best pair at either end of a gap, whose written words run on from `after` and up to `before`. */
  function bestAtEdges(gap: Span, after: number, before: number) {
    let best: { pair: Pair; atStart: boolean; score: number } | undefined;
    for (let said = 1; said <= Math.min(MOST_PARTS, size(gap)); said++) {
      for (let wrote = 1; wrote <= (said === 1 ? MOST_PARTS : 1); wrote++) {
        for (const atStart of [true, false]) {
          const [from, first] = atStart ? [gap.from, after] : [gap.to - said, before - wrote];
          const pair = { heard: { from, to: from + said }, written: { from: first, to: first + wrote }, exact: false };
          if (!isFree(pair.written) || hasFiller(pair.heard)) continue;
          const score = likeness(keyOf(heard, pair.heard), keyOf(written, pair.written));
          if (score < ALIKE || score <= (best?.score ?? 0) || isOtherNumber(pair.heard, pair.written)) continue;
          best = { pair, atStart, score };
        }
      }
    }
    return best;
  }

  /** Whether all that lies between two pairs is the same speech. At either end of the text there is only one pair. */
  function isMisheard(gap: Span, rest: Span, isEnclosed: boolean): boolean {
    const [said, wrote] = [keyOf(heard, gap), keyOf(written, rest)];
    const [short, long] = [lettersIn(said), lettersIn(wrote)].sort((a, b) => a - b) as [number, number];
    if (long > LONGEST_ALIKE || isOtherNumber(gap, rest)) return false;
    // "1803" is "eighteen oh three".
    const [digits, spelled] = /\d/.test(said) ? [said, wrote] : [wrote, said];
    const isNumber = /\d/.test(digits) && !/\d/.test(spelled) && lettersIn(spelled) <= 9 * digits.length;
    if (isNumber && digits.length <= LONGEST_UNLIKE / 2) return true;
    // "&" is "and".
    if (short === 0) return isEnclosed && size(gap) + size(rest) === 2;
    if (isSaid) return long <= 3 * short + 3;
    if (likeness(said, wrote) >= ALIKE_BETWEEN) return true;
    // "Mr." is "mister".
    const isAbbreviated = [heard[gap.from], written[rest.from]].some((word) => ABBREVIATION.test(word?.text ?? ""));
    if (isAbbreviated && size(gap) + size(rest) === 2 && said[0] === wrote[0]) return true;
    if (!isEnclosed || long > LONGEST_UNLIKE || long > 2 * short + 1) return false;
    // A speech model is also sure of its own spelling of a name, of "and" for "in", and of characters that sound the same.
    const opensSentence = /[.?!]\W*$/.test(written[rest.from - 1]?.text ?? ".");
    const isName =
      (!opensSentence || likeness(said, wrote) > 0.2) &&
      written.slice(rest.from, rest.to).every(({ text }) => /^\p{Lu}\p{Ll}/u.test(text));
    const isMumbled = long <= 3 && likeness(said, wrote) > 0;
    return !isSure(gap) || isName || isMumbled || UNSPACED.test(wrote);
  }

  /**
   * One side of a pair can hold more than the other: a sign, as "$5" does beside "5", or more characters in a language
   * without spaces. The other side's next word then stands for that.
   */
  function widen(pair: Pair, gap: Span, rest: Span, edge: keyof Span): void {
    const hasSign = (words: readonly Token[], { to }: Span) => edge === "to" && SIGN.test(words[to - 1]?.text ?? "");
    const signs = Number(hasSign(written, pair.written)) - Number(hasSign(heard, pair.heard));
    const wrote = keyOf(written, pair.written);
    const surplus = signs || (UNSPACED.test(wrote) ? wrote.length - keyOf(heard, pair.heard).length : 0);
    if (surplus === 0) return;
    const [words, span, beside] = surplus > 0 ? [heard, pair.heard, gap] : [written, pair.written, rest];
    const from = edge === "to" ? span.to : span.from - 1;
    const word = { from, to: from + 1 };
    const isAvailable = size(beside) > 0 && (words === heard ? !hasFiller(word) : isFree(word));
    if (!isAvailable || (!signs && keyOf(words, word).length > Math.abs(surplus))) return;
    span[edge] = beside[edge === "to" ? "from" : "to"] = word[edge];
    take(pair);
  }

  for (let index = 0; index <= exact.length; index++) {
    const [previous, next] = [exact[index - 1], exact[index]];
    const gap = { from: previous?.heard.to ?? 0, to: next?.heard.from ?? heard.length };
    const rest = { from: previous?.written.to ?? 0, to: next?.written.from ?? written.length };
    // A mark that was heard as a word of its own is written with the word before.
    while (previous && size(gap) > 0 && !isWord(heard[gap.from]?.text ?? "")) previous.heard.to = ++gap.from;
    if (previous) widen(previous, gap, rest, "to");
    if (next) widen(next, gap, rest, "from");
    while (size(gap) > 0) {
      while (size(gap) > 0 && heard[gap.from]?.filler) gap.from++;
      while (size(gap) > 0 && heard[gap.to - 1]?.filler) gap.to--;
      const best = bestAtEdges(gap, rest.from, rest.to);
      if (!best) break;
      add(best.pair);
      if (best.atStart) [gap.from, rest.from] = [best.pair.heard.to, best.pair.written.to];
      else [gap.to, rest.to] = [best.pair.heard.from, best.pair.written.from];
    }
    const isShort = Math.max(size(gap), size(rest)) <= LONGEST_ALIKE;
    if (size(gap) <= 0 || size(rest) <= 0 || !isShort || !isFree(rest) || hasFiller(gap)) continue;
    if (isMisheard(gap, rest, Boolean(previous && next))) add({ heard: gap, written: rest, exact: false });
  }
  return pairs.sort((a, b) => a.heard.from - b.heard.from);
}

/** Words that share a matching unit are one pair. */
function pairExactly(heard: readonly Unit[], written: readonly Unit[], isSaid: boolean): Pair[] {
  const pairs: Pair[] = [];
  const used = new Set<number>();
  for (const [x, y] of (isSaid ? matchUnits : matchStretches)(heard, written)) {
    const [said, wrote] = [(heard[x] as Unit).word, (written[y] as Unit).word];
    const last = pairs.at(-1);
    const step = last ? wrote - (last.written.to - 1) : -1;
    const sharesWord = last && (said < last.heard.to || step === 0);
    if (!sharesWord) {
      if (used.has(wrote)) continue;
      pairs.push({ heard: { from: said, to: said + 1 }, written: { from: wrote, to: wrote + 1 }, exact: true });
    } else if (step === 0 || (step === 1 && !used.has(wrote))) {
      [last.heard.to, last.written.to] = [said + 1, wrote + 1];
    } else continue;
    used.add(wrote);
  }
  return pairs;
}
