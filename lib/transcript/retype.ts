import { isFiller } from "./fillers";
import { UNSPACED } from "./fold";
import { isMeasured, type Word } from "./word";

export type Token = Pick<Word, "text" | "spaceBefore">;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Other signs, such as "%", go with the word before them. */
export const isWord = (text: string): boolean => /[\p{L}\p{N}&+=]/u.test(text);

const OPENING = /^[\p{Ps}\p{Pi}¿¡]+$/u;

/** Typed text as words with their punctuation. A mark that stands alone, as in French, joins its word too. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let isOpen = false;
  for (const chunk of text.match(/\S+/g) ?? []) {
    const parts = UNSPACED.test(chunk)
      ? segmenter.segment(chunk)
      : [{ segment: chunk, index: 0, isWordLike: isWord(chunk) }];
    for (const { segment, index, isWordLike } of parts) {
      const last = tokens.at(-1);
      const opens: boolean = !isWordLike && (!last || isOpen || OPENING.test(segment));
      if (last && (isOpen || !(isWordLike || opens))) last.text += index === 0 ? ` ${segment}` : segment;
      else tokens.push({ text: segment, spaceBefore: index === 0 });
      isOpen = opens;
    }
  }
  return tokens;
}

/**
 * New text in the time of the words that it replaces. Word for word, each keeps its times. Otherwise the text shares
 * the stretch by its letters, and the edges inside it are guesses.
 */
export function retype(replaced: readonly Word[], tokens: readonly Token[]): Word[] {
  const [first, last] = [replaced[0], replaced.at(-1)];
  if (!first || !last) return [];
  const letters = tokens.reduce((sum, { text }) => sum + text.length, 0);
  const timeAt = (letter: number) =>
    letter === letters ? last.end : first.start + ((last.end - first.start) * letter) / letters;
  let done = 0;
  return tokens.map(({ text, spaceBefore }, index) => {
    done += text.length;
    const same = tokens.length === replaced.length ? replaced[index] : undefined;
    const knowsStart = same ? isMeasured(same, "start") : index === 0 && isMeasured(first, "start");
    const knowsEnd = same ? isMeasured(same, "end") : index === tokens.length - 1 && isMeasured(last, "end");
    return {
      text,
      spaceBefore: index === 0 ? first.spaceBefore : spaceBefore,
      start: same?.start ?? timeAt(done - text.length),
      end: same?.end ?? timeAt(done),
      confidence: 1,
      language: first.language,
      measured: knowsStart && knowsEnd,
      ...(knowsStart !== knowsEnd && { measuredEdge: knowsStart ? ("start" as const) : ("end" as const) }),
      ...(isFiller(text, first.language) && { filler: true as const }),
    };
  });
}
