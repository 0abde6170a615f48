import { diffArrays } from "diff";
import { firstIndex } from "../ranges";

/** An index into each of two lists, at which they hold the same. */
export type Match = [a: number, b: number];

/** A diff takes time by the square of the differences, so longer lists are first split at phrases that both hold. */
const SMALL_AREA = 2500;
const PHRASE_LENGTH = 3;
const MOST_DIFFERENCES = 300;
const MOST_SPLITS = 8;

/** What two lists have in common, in order. Of something that `a` holds twice, the later is taken, as of two takes. */
export function findMatches(a: readonly string[], b: readonly string[], splits = 0): Match[] {
  if (a.length === 0 || b.length === 0) return [];
  const anchors = a.length * b.length > SMALL_AREA && splits < MOST_SPLITS ? findAnchors(a, b) : [];
  if (anchors.length === 0) return diffFromEnd(a, b);
  const matches: Match[] = [];
  let [fromA, fromB] = [0, 0];
  for (const [toA, toB] of [...anchors, [a.length, b.length] as Match]) {
    for (const [x, y] of findMatches(a.slice(fromA, toA), b.slice(fromB, toB), splits + 1)) {
      matches.push([fromA + x, fromB + y]);
    }
    if (toA < a.length) matches.push([toA, toB]);
    [fromA, fromB] = [toA + 1, toB + 1];
  }
  return matches;
}

function diffFromEnd(a: readonly string[], b: readonly string[]): Match[] {
  const matches: Match[] = [];
  let [x, y] = [a.length, b.length];
  const changes = diffArrays(a.toReversed(), b.toReversed(), { maxEditLength: MOST_DIFFERENCES });
  for (const { added, removed, count } of changes ?? []) {
    if (added) y -= count;
    else if (removed) x -= count;
    else for (let left = count; left > 0; left--) matches.push([--x, --y]);
  }
  return matches.reverse();
}

/** Where each phrase has its middle. */
function phrasesOf(items: readonly string[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let index = 0; index + PHRASE_LENGTH <= items.length; index++) {
    const phrase = items.slice(index, index + PHRASE_LENGTH).join(" ");
    if (!places.get(phrase)?.push(index + 1)) places.set(phrase, [index + 1]);
  }
  return places;
}

/** Phrases that both hold equally often are the surest. Where all was said several times, the last takes will do. */
function findAnchors(a: readonly string[], b: readonly string[]): Match[] {
  const inA = phrasesOf(a);
  const [sure, others]: [Match[], Match[]] = [[], []];
  for (const [phrase, ys] of phrasesOf(b)) {
    const xs = inA.get(phrase) ?? [];
    for (let back = 1; back <= Math.min(xs.length, ys.length); back++) {
      (xs.length === ys.length ? sure : others).push([xs.at(-back), ys.at(-back)] as Match);
    }
  }
  return longestRising((sure.length > 0 ? sure : others).sort(([x], [y]) => x - y));
}

/** Patience sorting: the most of these matches that are in order in the second list too. */
function longestRising(matches: readonly Match[]): Match[] {
  interface Link {
    match: Match;
    previous?: Link;
  }
  const piles: Link[] = [];
  for (const match of matches) {
    const pile = firstIndex(piles, (top) => top.match[1] >= match[1]);
    piles[pile] = { match, previous: piles[pile - 1] };
  }
  const chain: Match[] = [];
  for (let link: Link | undefined = piles.at(-1); link; link = link.previous) chain.push(link.match);
  return chain.reverse();
}
