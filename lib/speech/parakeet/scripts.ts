/** Of Parakeet's scripts, by their ISO 15924 codes. */
const LETTERS: Record<string, RegExp> = { Latn: /\p{sc=Latin}/u, Cyrl: /\p{sc=Cyrillic}/u, Grek: /\p{sc=Greek}/u };

/** Any language may have a name in Latin letters, so those are only discouraged. */
const AGAINST_LATIN = -4;

/**
 * Parakeet cannot be told a language, and may take Polish for Russian. This is what to add to the scores of tokens, so
 * that it keeps to a language's script.
 */
export function scriptBias(pieces: readonly string[], language?: string): Map<number, number> {
  const bias = new Map<number, number>();
  if (!language) return bias;
  const { script } = new Intl.Locale(language).maximize();
  for (const [other, letters] of Object.entries(LETTERS).filter(([name]) => name !== script)) {
    pieces.forEach((piece, token) => {
      if (letters.test(piece)) bias.set(token, other === "Latn" ? AGAINST_LATIN : Number.NEGATIVE_INFINITY);
    });
  }
  return bias;
}
