import { joinWords } from "@/lib/transcript/word";
import type { Cue } from "./cue";

export const DIALOGUE_DASH = "- ";

const RIGHT_TO_LEFT = new Set(["ar", "fa", "he", "ps", "sd", "ur", "yi"]);
const RIGHT_TO_LEFT_LETTER = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/**
 * A cue's lines as they are shown. OpenCut and most players lay every line out from left to right, which would put a
 * Hebrew full stop at the start of its line, so such lines are embedded in direction marks.
 */
export function linesOf({ lines, dialogue }: Pick<Cue, "lines" | "dialogue">): string[] {
  const rightToLeft = lines.some((line) =>
    line.some((word) => RIGHT_TO_LEFT.has(word.language) && RIGHT_TO_LEFT_LETTER.test(word.text)),
  );
  return lines.map((line) => {
    const text = (dialogue ? DIALOGUE_DASH : "") + joinWords(line).replace(/\s+/g, " ");
    return rightToLeft ? embed(text) : text;
  });
}

const embed = (line: string) => `\u202b${line}\u202c`;

/** The same for a line whose language is not known, which its first letter then decides. */
export const withDirection = (line: string): string =>
  RIGHT_TO_LEFT_LETTER.test(/\p{L}/u.exec(line)?.[0] ?? "") ? embed(line) : line;

export function withoutDirectionMarks(content: string): string {
  return content.replace(/[\u202b\u202c]/g, "");
}
