import { endsSentence } from "./segments";
import type { TimeRange } from "./time-range";
import type { Word } from "./word";

export interface Paragraph<W> extends TimeRange {
  /** Never empty. */
  words: W[];
  /** Absent for the words of an asset. */
  speaker?: string;
}

type Attributed = Word & { speaker?: string; trackId?: string };

/** A pause long enough for someone else to have the floor. */
const TURN_SECONDS = 1;
/** A paragraph ends with a sentence when a pause follows, or when it is long enough. */
const PARAGRAPH_PAUSE_SECONDS = 1.2;
const ENOUGH_WORDS = 50;
/** These end a paragraph anywhere, for speech without punctuation. */
const LONG_PAUSE_SECONDS = 4;
const MOST_WORDS = 90;

interface Utterance<W> extends Paragraph<W> {
  endsSentence: boolean;
}

/** Each speaker's sentences, whole and in order of start, so that people who talk at once are not shuffled together. */
function toUtterances<W extends Attributed>(words: readonly W[]): Utterance<W>[] {
  const utterances: Utterance<W>[] = [];
  const open = new Map<string | undefined, Utterance<W>>();
  const lastOnTrack = new Map<string | undefined, Utterance<W>>();
  for (const word of words) {
    const current = open.get(word.speaker);
    if (current) {
      // The words of one track follow each other, so another speaker's there are no talking at once.
      const isBroken =
        word.trackId !== undefined &&
        current.words.at(-1)?.trackId === word.trackId &&
        lastOnTrack.get(word.trackId) !== current;
      current.endsSentence = endsSentence(current.words.at(-1) as W, word);
      if (
        !isBroken &&
        !current.endsSentence &&
        word.start - current.end < TURN_SECONDS &&
        current.words.length < MOST_WORDS
      ) {
        current.words.push(word);
        current.end = word.end;
        lastOnTrack.set(word.trackId, current);
        continue;
      }
    }
    const next = { words: [word], start: word.start, end: word.end, speaker: word.speaker, endsSentence: true };
    utterances.push(next);
    open.set(word.speaker, next);
    lastOnTrack.set(word.trackId, next);
  }
  return utterances;
}

/** Words in order of start, as paragraphs in reading order. Each has one speaker. */
export function toParagraphs<W extends Attributed>(words: readonly W[]): Paragraph<W>[] {
  const paragraphs: Utterance<W>[] = [];
  for (const next of toUtterances(words)) {
    const last = paragraphs.at(-1);
    const pause = next.start - (last?.end ?? 0);
    const continues =
      last !== undefined &&
      last.speaker === next.speaker &&
      (last.endsSentence
        ? pause < PARAGRAPH_PAUSE_SECONDS && last.words.length < ENOUGH_WORDS
        : pause < LONG_PAUSE_SECONDS && last.words.length < MOST_WORDS);
    if (!continues) {
      paragraphs.push(next);
      continue;
    }
    last.words.push(...next.words);
    last.end = Math.max(last.end, next.end);
    last.endsSentence = next.endsSentence;
  }
  return paragraphs;
}
