import { fold, UNSPACED } from "./fold";
import { firstIndex } from "./ranges";
import type { Word } from "./word";

type SearchedWord = Word & { trackId?: string };

/** One speaker's words as one folded string, and where in it each word starts. */
interface Voice<W> {
  words: W[];
  text: string;
  offsets: number[];
}

const indexes = new WeakMap<readonly SearchedWord[], Voice<SearchedWord>[]>();

function voicesOf<W extends SearchedWord>(words: readonly W[]): Voice<W>[] {
  let voices = indexes.get(words);
  if (!voices) {
    const byTrack = new Map<string | undefined, Voice<W>>();
    for (const word of words) {
      let voice = byTrack.get(word.trackId);
      if (!voice) {
        voice = { words: [], text: "", offsets: [] };
        byTrack.set(word.trackId, voice);
      }
      voice.words.push(word);
      voice.offsets.push(voice.text.length);
      voice.text += fold(word.text);
    }
    voices = [...byTrack.values()];
    indexes.set(words, voices);
  }
  return voices as Voice<W>[];
}

export interface SearchOptions {
  /** Lets the phrase end inside a word, so that "pric" finds "pricing" while it is being typed. */
  prefix?: boolean;
}

/**
 * Every place where a phrase is said, as its words, in order of time. Case, accents, punctuation and spacing are
 * ignored, and another speaker's interjection does not break a match.
 */
export function findPhrase<W extends SearchedWord>(
  words: readonly W[],
  phrase: string,
  { prefix = false }: SearchOptions = {},
): W[][] {
  const needle = fold(phrase);
  if (!needle) return [];
  const startsAnywhere = UNSPACED.test(needle.charAt(0));
  const endsAnywhere = prefix || UNSPACED.test(needle.charAt(needle.length - 1));
  const matches: W[][] = [];
  for (const { words: spoken, text, offsets } of voicesOf(words)) {
    for (let at = text.indexOf(needle); at >= 0; ) {
      const end = at + needle.length;
      const first = firstIndex(offsets, (offset) => offset > at) - 1;
      if (!startsAnywhere && offsets[first] !== at) {
        at = text.indexOf(needle, offsets[first + 1] ?? text.length);
        continue;
      }
      const next = firstIndex(offsets, (offset) => offset >= end);
      const nextOffset = offsets[next] ?? text.length;
      const isMatch = endsAnywhere || nextOffset === end;
      if (isMatch) matches.push(spoken.slice(first, next));
      at = text.indexOf(needle, isMatch ? nextOffset : at + 1);
    }
  }
  return matches.sort((a, b) => (a[0] as W).start - (b[0] as W).start);
}
