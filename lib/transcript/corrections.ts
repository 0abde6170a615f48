import { digest } from "./digest";
import { fold } from "./fold";
import { fitText } from "./pairing/fit-text";
import { firstIndex, middleOf } from "./ranges";
import { retype, type Token, tokenize } from "./retype";
import type { TimeRange } from "./time-range";
import { joinWords, type Word } from "./word";

/** What was really said in a stretch of an asset. It names no word, so it also fits a later transcription. */
export interface Correction extends TimeRange {
  /** Empty where nothing was said. */
  text: string;
  /** Marks of the words on either side. A later transcription times them a little differently, and they must stay. */
  before: string;
  after: string;
  language: string;
  /** Set on a passage of the user's script. It is fitted to the words that were heard there, and adds none. */
  script?: true;
}

/** A word below this confidence is marked for the user to check. */
const DOUBTFUL = 0.5;

export const isDoubtful = (word: Word): boolean => word.confidence < DOUBTFUL && !word.filler;

/** How far a word's edge can move from one transcription to the next. */
export const DRIFT_SECONDS = 0.25;

/** A correction outlives its transcript, so it knows its neighbours without holding them. */
export const markOf = (text = ""): string => digest(fold(text), 6);

/** The indexes of the words that a correction replaces: from the first, up to the second. */
function locate(words: readonly Word[], { start, end, before, after }: Correction): [number, number] {
  let from = firstIndex(words, (word) => middleOf(word) >= start);
  let to = firstIndex(words, (word) => middleOf(word) > end);
  const is = (index: number, mark: string) => markOf(words[index]?.text) === mark;
  if (words[from]?.start !== start && !is(from - 1, before)) {
    if (from + 1 < to && is(from, before)) from++;
    else if (is(from - 2, before) && (words[from - 1]?.end ?? -1) > start - DRIFT_SECONDS) from--;
  }
  if (words[to - 1]?.end !== end && !is(to, after)) {
    if (from + 1 < to && is(to - 1, after)) to--;
    else if (is(to + 1, after) && (words[to]?.start ?? Infinity) < end + DRIFT_SECONDS) to++;
  }
  return [from, to];
}

/** By transcript: its words after its latest script, so that a correction by hand does not fit three hours again. */
const scripted = new WeakMap<readonly Word[], { key: string; words: readonly Word[] }>();

/** Applies corrections in the order in which they were made. */
export function applyCorrections(original: readonly Word[], corrections: readonly Correction[]): readonly Word[] {
  const earlier = corrections.slice(0, corrections.findLastIndex(({ script }) => script) + 1);
  if (earlier.length === 0) return applyEach(original, corrections);
  const key = JSON.stringify(earlier);
  const known = scripted.get(original);
  const words = known?.key === key ? known.words : applyEach(original, earlier);
  scripted.set(original, { key, words });
  return applyEach(words, corrections.slice(earlier.length));
}

function applyEach(original: readonly Word[], corrections: readonly Correction[]): readonly Word[] {
  if (corrections.length === 0) return original;
  const words = [...original];
  for (const correction of corrections) {
    const [from, to] = locate(words, correction);
    const replaced = words.slice(from, to);
    if (replaced.length === 0 && !correction.script) {
      // This transcription has nothing there, so the text goes into the gap.
      const [earliest, latest] = [words[from - 1]?.end ?? 0, words[to]?.start ?? Infinity];
      const fit = (time: number) => Math.min(latest, Math.max(earliest, time));
      const { text, start, end, language } = correction;
      const spaceBefore = words[to]?.spaceBefore ?? true;
      replaced.push({ text, spaceBefore, start: fit(start), end: fit(end), confidence: 1, language, measured: false });
    }
    words.splice(from, to - from, ...(correction.script ? fitText : retype)(replaced, tokenize(correction.text)));
  }
  return words;
}

export function correctionOf(words: readonly Word[], from: number, to: number, tokens: readonly Token[]): Correction {
  const [first, last] = [words[from], words[to - 1]] as [Word, Word];
  return {
    start: first.start,
    end: last.end,
    text: joinWords(tokens),
    before: markOf(words[from - 1]?.text),
    after: markOf(words[to]?.text),
    language: first.language,
  };
}

/** A word of an asset, by its place in that asset's words. */
export interface WordPlace {
  assetId: string;
  words: readonly Word[];
  index: number;
}

export interface AssetCorrection extends Correction {
  assetId: string;
}

/**
 * The corrections that make a passage read `text`. Only the words that differ are touched, so that the rest keep
 * their times, and a passage that runs over a cut leaves the words in the cut alone. The same text confirms the
 * doubtful words in it.
 */
export function correctPassage(passage: readonly WordPlace[], text: string): AssetCorrection[] {
  const tokens = tokenize(text);
  const wordAt = ({ words, index }: WordPlace) => words[index] as Word;
  const correct = (run: readonly WordPlace[], typed: readonly Token[]): AssetCorrection => {
    const { assetId, words, index } = run[0] as WordPlace;
    return { assetId, ...correctionOf(words, index, index + run.length, typed) };
  };
  if (joinWords(tokens) === joinWords(passage.map(wordAt))) {
    return passage.filter((place) => isDoubtful(wordAt(place))).map((place) => correct([place], [wordAt(place)]));
  }

  const most = Math.min(passage.length, tokens.length);
  const same = (offset: number) => wordAt(passage.at(offset) as WordPlace).text === tokens.at(offset)?.text;
  let [head, tail] = [0, 0];
  while (head < most && same(head)) head++;
  while (head + tail < most && same(-1 - tail)) tail++;
  // Added words need a neighbour's time to share.
  if (head + tail === passage.length) head > 0 ? head-- : tail--;
  const changed = passage.slice(head, passage.length - tail);
  const typed = tokens.slice(head, tokens.length - tail);

  const corrections: AssetCorrection[] = [];
  const share = (count: number) => Math.ceil((typed.length * count) / changed.length);
  let first = 0;
  for (const [position, place] of changed.entries()) {
    const next = changed[position + 1];
    if (next?.assetId === place.assetId && next.index === place.index + 1) continue;
    corrections.push(correct(changed.slice(first, position + 1), typed.slice(share(first), share(position + 1))));
    first = position + 1;
  }
  return corrections;
}

/** Finds a word of a transcript by its source times. */
export function indexAt(words: readonly Word[], { start, end }: TimeRange): number {
  return firstIndex(words, (word) => word.start > start || (word.start === start && word.end >= end));
}
