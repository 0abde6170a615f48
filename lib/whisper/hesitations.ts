import { isFiller } from "@/lib/transcript/fillers";
import type { Word } from "@/lib/transcript/word";
import { type Passage, partOf, secondsOfSound } from "./passage";

/** Whisper leaves hesitations out, unless the text before the window has them too. */
export const HESITANT_TEXT: Record<string, string> = {
  en: "So, um, I was, uh, thinking about it. Um, yes.",
  de: "Also, ähm, ich habe, äh, darüber nachgedacht. Ähm, ja.",
  es: "Bueno, eh, yo estaba, em, pensando en eso. Eh, sí.",
  fr: "Alors, euh, j'y ai, euh, beaucoup pensé. Euh, oui.",
  it: "Allora, ehm, ci stavo, ehm, pensando. Ehm, sì.",
  ru: "Ну, э-э, я, эм, думал об этом. Э-э, да.",
  ja: "えーと、それについて、えー、考えていました。",
  zh: "嗯，我在，呃，想这件事。",
};

/** In seconds. One that nobody made gets only the few frames that alignment must give every token. */
const LEAST_SOUND = 0.12;

/** Marks the hesitations that can be heard in the audio, and drops those that the model wrote out of habit. */
export function checkHesitations(words: Word[], passage: Passage): Word[] {
  const checked: Word[] = [];
  let dropped: Word | undefined;
  for (const word of words) {
    if (!isFiller(word.text, word.language)) {
      checked.push(dropped && /^\p{Lu}/u.test(dropped.text) ? { ...word, text: capitalized(word.text) } : word);
      dropped = undefined;
    } else if (secondsOfSound(partOf(passage, word)) >= LEAST_SOUND) {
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
