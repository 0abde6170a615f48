import { type AssetCorrection, correctionOf, type WordPlace } from "@/lib/transcript/corrections";
import type { Pair } from "@/lib/transcript/pairing/pair-words";
import { joinWords, type Word } from "@/lib/transcript/word";
import type { ScriptMatch } from "./match-script";

/** A passage of the script that was not heard. */
export interface Unsaid {
  text: string;
  /** Where it would have come, in seconds of a recording. */
  assetId: string;
  time: number;
}

export const wordAt = ({ words, index }: WordPlace): Word => words[index] as Word;

export const follows = (place?: WordPlace, previous?: WordPlace) =>
  place?.assetId === previous?.assetId && place?.index === (previous?.index ?? 0) + 1;

const isUnbroken = (places: readonly WordPlace[], from: number, to: number) =>
  places.slice(from + 1, to).every((place, offset) => follows(place, places[from + offset]));

/** Leaves out the pairs that run over a cut, since a correction is one stretch of one recording. */
export const withinClips = (places: readonly WordPlace[], pairs: readonly Pair[]): Pair[] =>
  pairs.filter(({ heard }) => isUnbroken(places, heard.from, heard.to));

/** One that the user typed is their own work. */
const isHeardFiller = ({ filler, confidence }: Word) => filler && confidence < 1;

/** Few records keep a long script quick to read, and short ones keep each quick to fit. */
const PASSAGE_WORDS = 40;

/**
 * The script as corrections, a passage each. They also hold the words that were heard right, since the next
 * transcription may hear those wrong.
 */
export function toPassages(places: readonly WordPlace[], { written, pairs }: ScriptMatch): AssetCorrection[] {
  const passages: { first: Pair; last: Pair }[] = [];
  for (const pair of pairs) {
    const open = passages.at(-1);
    const skipped = open ? places.slice(open.last.heard.to, pair.heard.from) : [];
    const goesOn =
      open?.last.written.to === pair.written.from &&
      skipped.every((place) => isHeardFiller(wordAt(place))) &&
      isUnbroken(places, open.last.heard.to - 1, pair.heard.to) &&
      (pair.written.from - open.first.written.from < PASSAGE_WORDS || !(pair.exact && open.last.exact));
    if (open && goesOn) open.last = pair;
    else passages.push({ first: pair, last: pair });
  }
  return passages.map(({ first, last }) => {
    const { assetId, words, index } = places[first.heard.from] as WordPlace;
    const tokens = written.slice(first.written.from, last.written.to);
    return { assetId, ...correctionOf(words, index, index + last.heard.to - first.heard.from, tokens), script: true };
  });
}

export function findUnsaid(places: readonly WordPlace[], { written, pairs }: ScriptMatch): Unsaid[] {
  const unsaid: Unsaid[] = [];
  const list = (from: number, to: number, place: WordPlace | undefined, edge: "start" | "end") => {
    const text = joinWords(written.slice(from, to));
    // A direction such as "(laughs)" was never meant to be said.
    if (!place || !text.replace(/[(（][^()（）]*[)）]/g, "").trim()) return;
    unsaid.push({ text, assetId: place.assetId, time: wordAt(place)[edge] });
  };
  const inOrder = pairs.toSorted((a, b) => a.written.from - b.written.from);
  const [first] = inOrder;
  if (first) list(0, first.written.from, places[first.heard.from], "start");
  for (const [index, pair] of inOrder.entries()) {
    list(pair.written.to, inOrder[index + 1]?.written.from ?? written.length, places[pair.heard.to - 1], "end");
  }
  return unsaid;
}
