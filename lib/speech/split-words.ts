/** Whole characters, and the tokens that spell them. */
export interface TextPiece {
  text: string;
  firstToken: number;
  tokenCount: number;
}

/** A word as text, with the stretch of tokens that spell its letters. A fraction is a place inside a token. */
export interface SpelledWord {
  text: string;
  spaceBefore: boolean;
  fromToken: number;
  toToken: number;
}

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
/** Whisper puts one where the subtitles that it learnt from had a line break. In Thai a space ends a sentence. */
const SPACE_IN_CJK =
  /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}，！？]\s[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]$/u;
const LETTERS = /[\p{L}\p{M}\p{N}](.*[\p{L}\p{M}\p{N}])?/su;
const OPENING = /^[\p{Ps}\p{Pi}¿¡\p{Sc}]+$/u;

/** Splits at spaces, and by dictionary in scripts that have none. Punctuation stays with its word. */
export function splitWords(pieces: TextPiece[], language: string): SpelledWord[] {
  const text = pieces.map((piece) => piece.text).join("");
  const places = pieces.flatMap(({ text: part, firstToken, tokenCount }) => {
    const spaces = part.length - part.trimStart().length;
    const share = tokenCount / Math.max(1, part.length - spaces);
    return Array.from({ length: part.length }, (_, index) => {
      const from = firstToken + Math.max(0, index - spaces) * share;
      return { from, to: from + share };
    });
  });

  const spans: { start: number; end: number }[] = [];
  let opened: number | undefined;
  for (const { segment, index } of segments(text, language)) {
    const last = spans.at(-1);
    const end = index + segment.length;
    if (LETTERS.test(segment)) {
      spans.push({ start: opened ?? index, end });
      opened = undefined;
    } else if (!last || opened !== undefined || OPENING.test(segment)) opened ??= index;
    else last.end = end;
  }
  const last = spans.at(-1);
  if (last && opened !== undefined) last.end = text.trimEnd().length;

  return spans.map(({ start, end }) => {
    const word = text.slice(start, end);
    const { index = 0, 0: letters = word } = LETTERS.exec(word) ?? {};
    // Whisper starts every window with a space, whatever the script.
    const opensWindow = text.slice(0, start).trim() === "";
    const spaced =
      /\s/.test(text.charAt(start - 1)) && !SPACE_IN_CJK.test(text.slice(Math.max(0, start - 2), start + 1));
    return {
      text: word,
      spaceBefore: opensWindow ? !UNSPACED.test(word) : spaced,
      fromToken: places[start + index]?.from ?? 0,
      toToken: places[start + index + letters.length - 1]?.to ?? 0,
    };
  });
}

function* segments(text: string, language: string): Generator<{ segment: string; index: number }> {
  for (const { 0: run, index } of text.matchAll(/\S+/g)) {
    if (!UNSPACED.test(run)) {
      yield { segment: run, index };
      continue;
    }
    for (const part of new Intl.Segmenter(language, { granularity: "word" }).segment(run)) {
      yield { segment: part.segment, index: index + part.index };
    }
  }
}
