import { checkSize } from "./read-file";
import { ScriptError } from "./script-error";
import { readSubtitles, type Subtitle, type WrittenLine } from "./subtitles";

/** A script or subtitles that the user already has. */
export interface UserScript {
  lines: WrittenLine[];
  /** Absent for plain text, which has no times. */
  subtitles?: Subtitle[];
}

const OTHER_FORMATS = { "Rich Text": /^\{\\rtf/, ASS: /^\[Script Info\]/, XML: /^<(\?xml|tt[ >])/, PDF: /^%PDF-/ };

/** The content says which format it is, since pasted text has no name and files are often misnamed. */
export function parseScript(text: string): UserScript {
  checkSize(text.length);
  const lines = text
    .normalize()
    .replace(/[\ufeff\u200b\u00ad]/g, "")
    .split(/\r*\n|[\r\u2028\u2029]/)
    .map((line) => line.replace(/[\s\p{Cc}]+/gu, " ").trim());
  const [format] = Object.entries(OTHER_FORMATS).find(([, opening]) => opening.test(lines.find(Boolean) ?? "")) ?? [];
  if (format) throw new ScriptError("bad-script", `That is ${format}. Save it as SRT, WebVTT or plain text.`);
  const subtitles = readSubtitles(lines);
  const written = subtitles?.flatMap((cue) => cue.lines) ?? lines.filter(Boolean).map((line) => ({ text: line }));
  if (written.length === 0) throw new ScriptError("bad-script", "The script has no text.");
  return { lines: written, subtitles };
}
