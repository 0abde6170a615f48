import type { Follow } from "../edges";
import { LANGUAGES } from "../languages";
import { lengthOf, type Passage, secondsOfSound, splitAtPause } from "../passage";
import { CATCH_ALL_LANGUAGES, findLanguageChange, likeliest } from "./judge";
import type { Encoded, Whisper } from "./whisper";

/** A part of a passage that is in one language. */
export interface Stretch {
  passage: Passage;
  /** The probability that someone speaks each language. What these leave of 1 is that of music and noise. */
  odds: Map<string, number>;
  follow: Follow;
}

/** How many times over a passage may be split. */
const MOST_ROUNDS = 2;
/** In seconds: less speech than this is a name or a loan word, and no change of language. */
export const LEAST_FOR_A_LANGUAGE = 1.5;

/** Uses a Whisper model only for its ear: which language is spoken, where that changes, and when a word is said. */
export class Listener {
  constructor(private readonly whisper: Whisper) {}

  /** Calls `use` for each language's stretch, in order. A stretch can follow words until that call has ended. */
  async listen<Result>(
    passage: Passage,
    use: (stretch: Stretch) => Promise<Result>,
    rounds = MOST_ROUNDS,
  ): Promise<Result[]> {
    const { whisper } = this;
    const results: Result[] = [];
    const parts = await whisper.withEncoded(passage, true, async (encoded) => {
      const change = rounds > 0 && findLanguageChange(encoded);
      const parts = change ? splitAtPause(passage, change) : [];
      if (change && parts.every((part) => secondsOfSound(part) >= LEAST_FOR_A_LANGUAGE && lengthOf(part) >= 2))
        return parts;
      const follow: Follow = (words, language) => whisper.follow(encoded, words, language);
      results.push(await use({ passage, odds: oddsIn(encoded), follow }));
      return undefined;
    });
    if (!parts) return results;

    const languages = new Set<string>();
    for (const part of parts)
      languages.add(await whisper.withEncoded(part, true, async ({ whole }) => likeliest(whole).language));
    if (languages.size === 1) return this.listen(passage, use, 0);
    for (const part of parts) results.push(...(await this.listen(part, use, rounds - 1)));
    return results;
  }
}

function oddsIn({ whole }: Encoded): Stretch["odds"] {
  const speaks = Math.min(1, 2 * (1 - whole.noSpeech));
  const odds = new Map(Array.from(whole.odds, (value, at) => [LANGUAGES[at] as string, value * speaks]));
  for (const language of CATCH_ALL_LANGUAGES) odds.delete(language);
  const { language, certainty } = likeliest(whole);
  return odds.set(language, certainty);
}

/** The likeliest language, of all or of these. */
export function likeliestOf(odds: Stretch["odds"], among: readonly string[] = [...odds.keys()]): string {
  return among.reduce((best, language) => ((odds.get(language) ?? 0) > (odds.get(best) ?? 0) ? language : best));
}
