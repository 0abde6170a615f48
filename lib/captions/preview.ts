import type { TextLook } from "@/lib/timeline/snapshot";
import { firstIndex } from "@/lib/transcript/ranges";
import { tokenize } from "@/lib/transcript/retype";
import { endsSentence } from "@/lib/transcript/segments";
import type { CueWord } from "./cue";
import { buildCues } from "./cues";
import { type Canvas, layOut, spell } from "./layout";
import type { Measurer } from "./measure";
import type { CaptionStyle } from "./style";
import { linesOf } from "./text";
import { FILE_CLOCK } from "./timing";

const SAMPLE: CueWord[] = tokenize("Captions appear here, in step with every word that is spoken.").map(
  (word, index) => ({ ...word, language: "en", start: index * 0.3, end: index * 0.3 + 0.3 }),
);

/** Words on either side that are broken into cues with the one shown, so that a long transcript costs no more. */
const CONTEXT_WORDS = 60;

/** The index of the word being spoken, or else of the next one, or else of the last. */
export function wordAt(words: readonly CueWord[], time: number): number {
  const previous = Math.max(0, firstIndex(words, (word) => word.start > time) - 1);
  return (words[previous]?.end ?? 0) + 0.5 < time ? Math.min(previous + 1, Math.max(0, words.length - 1)) : previous;
}

/** The caption that a style gives one word. Without words, it is a sample. */
export function previewCaption(
  words: readonly CueWord[],
  index: number,
  { style, canvas, measurer }: { style: CaptionStyle; canvas: Canvas; measurer: Measurer },
): { content: string; look: TextLook } {
  const all = words.length > 0 ? words : SAMPLE;
  const earliest = Math.max(0, index - CONTEXT_WORDS);
  let from = earliest;
  while (from > 0 && from < index && !endsSentence(all[from - 1] as CueWord, all[from])) from++;
  if (from === index) from = earliest;
  const near = all
    .slice(from, index + CONTEXT_WORDS)
    .map((word) => ({ ...word, text: spell(word.text, word.language, style) }));
  const layout = layOut(style, canvas, measurer);
  const cue = buildCues(near, layout.rules, FILE_CLOCK).find(({ lines }) =>
    lines.flat().some((word) => word === near[index - from]),
  );
  const content = cue ? linesOf(cue).join("\n") : "";
  return { content, look: layout.lookOf(content) };
}
