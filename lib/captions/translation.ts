import { tokenize } from "@/lib/transcript/retype";
import { joinWords } from "@/lib/transcript/word";
import type { Cue, CueWord } from "./cue";
import { LineBreaker } from "./lines";
import type { CueRules } from "./rules";

/** From spoken text to its translation. */
export type Translations = ReadonlyMap<string, string>;

/** What is translated as one text: the whole cue, or each speaker's line of it. */
function passagesOf<W extends CueWord>(cue: Cue<W>): W[][] {
  return cue.dialogue ? cue.lines : [cue.lines.flat()];
}

export const textsOf = (cue: Cue): string[] => passagesOf(cue).map(joinWords);

/** The cue at the same times in another language. A longer text takes another line rather than another cue. */
export function translateCue(cue: Cue, language: string, translate: (text: string) => string, rules: CueRules): Cue {
  const lines = passagesOf(cue).flatMap((passage) => {
    const shared = { language, start: cue.start, end: cue.end, speaker: passage[0]?.speaker };
    const words = tokenize(translate(joinWords(passage))).map((word) => ({ ...word, ...shared }));
    return cue.dialogue ? [words] : new LineBreaker(words, rules).lines();
  });
  return { ...cue, lines };
}
