import { isFiller } from "@/lib/transcript/fillers";
import type { Word } from "@/lib/transcript/word";
import { type Passage, partOf, secondsOfSound } from "../passage";

interface Hesitations {
  /** Whisper leaves hesitations out, unless the text before the window has them too. */
  text: string;
  /**
   * The text also changes other words, so it is given only where the model nearly wrote one of these by itself. A
   * language without them always gets it.
   */
  cues?: string[];
}

export const HESITATIONS: Record<string, Hesitations> = {
  en: { text: "Um, uh, so, um.", cues: ["um", "uh", "Um", "Uh"] },
  de: { text: "Ähm, äh, ja." },
  es: { text: "Eh, em, sí." },
  fr: { text: "Euh, euh, oui." },
  it: { text: "Ehm, sì." },
  ru: { text: "Э-э, эм, да." },
  ja: { text: "えーと、はい。" },
  // The digit keeps numbers from being spelt out, and the last character keeps the script simplified.
  zh: { text: "嗯，呃，是2个。" },
};

/** A spoken hesitation gets a probability of 0.003 or more where it is left out, and read speech seldom reaches 0.001. */
export const LEAST_CUE = 0.002;

/** In seconds. One that nobody made gets only the few frames that alignment must give every token. */
const LEAST_SOUND = 0.12;
/** A breath can pass that test, but the model then hardly believes its own word. */
const LEAST_CONFIDENCE = 0.45;

/** Marks the hesitations that can be heard in the audio, and drops those that the model wrote out of habit. */
export function checkHesitations(words: Word[], passage: Passage): Word[] {
  const checked: Word[] = [];
  let dropped: Word | undefined;
  for (const word of words) {
    if (!isFiller(word.text, word.language)) {
      checked.push(dropped && /^\p{Lu}/u.test(dropped.text) ? { ...word, text: capitalized(word.text) } : word);
      dropped = undefined;
    } else if (word.confidence >= LEAST_CONFIDENCE && secondsOfSound(partOf(passage, word)) >= LEAST_SOUND) {
      checked.push({ ...word, filler: true });
    } else {
      dropped ??= word;
      // "the, uh, dog" loses both commas, and "yes, um." keeps its full stop.
      const last = checked.at(-1);
      if (last?.text.endsWith(",")) last.text = last.text.slice(0, -1) + (/[.?!]+$/.exec(word.text)?.[0] ?? "");
    }
  }
  return checked;
}

const capitalized = (text: string) => text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
