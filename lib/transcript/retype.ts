import { isFiller } from "./fillers";
import { UNSPACED } from "./fold";
import type { Word } from "./word";

export type Token = Pick<Word, "text" | "spaceBefore">;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Typed text as words with their punctuation. */
export function tokenize(text: string): Token[] {
  return (text.match(/\S+/g) ?? []).flatMap((chunk) => {
    if (!UNSPACED.test(chunk)) return [{ text: chunk, spaceBefore: true }];
    const tokens: Token[] = [];
    for (const { segment, isWordLike } of segmenter.segment(chunk)) {
      const last = tokens.at(-1);
      if (last && !isWordLike) last.text += segment;
      else tokens.push({ text: segment, spaceBefore: !last });
    }
    return tokens;
  });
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
    const { start, end, measured } = (tokens.length === replaced.length && replaced[index]) || {
      start: timeAt(done - text.length),
      end: timeAt(done),
      measured: tokens.length === 1 && first.measured && last.measured,
    };
    return {
      text,
      spaceBefore: index === 0 ? first.spaceBefore : spaceBefore,
      start,
      end,
      confidence: 1,
      language: first.language,
      measured,
      ...(isFiller(text, first.language) && { filler: true as const }),
    };
  });
}
