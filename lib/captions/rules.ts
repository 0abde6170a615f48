/** What a cue may hold and how long it shows. Lengths are as `lengthOf` counts them, times in seconds. */
export interface CueRules {
  lineLength: number;
  lines: number;
  words: number;
  /** Characters a second that a viewer reads. A cue stays up that long where the next one leaves room. */
  readingSpeed: number;
  minDuration: number;
  maxDuration: number;
  /** Between cues, so that the eye notices the change. */
  gap: number;
  /** The share of a line's room on the canvas that a text takes. A file has no canvas. */
  width?(text: string): number;
}

/** Netflix's norms, at the reading speed for languages other than English, which is the stricter one. */
export const SUBTITLE_RULES: CueRules = {
  lineLength: 42,
  lines: 2,
  words: Infinity,
  readingSpeed: 17,
  minDuration: 5 / 6,
  maxDuration: 7,
  gap: 1 / 12,
};

export const SHORTS_RULES: CueRules = {
  lineLength: 24,
  lines: 2,
  words: Infinity,
  readingSpeed: 25,
  minDuration: 0.7,
  maxDuration: 5,
  gap: 0,
};

const WIDE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\uff01-\uff60]/u;
const INVISIBLE = /[\p{Mn}\p{Cf}]/u;

/** A line holds 16 Chinese, Japanese or Korean characters where it holds 42 others. */
const WIDE_LENGTH = 42 / 16;

/** How much there is to read, in Latin letters. */
export function lengthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let length = 0;
  for (const character of text) {
    if (!INVISIBLE.test(character)) length += WIDE.test(character) ? WIDE_LENGTH : 1;
  }
  return length;
}
