import { parseVTTTimestamp, tokenizeVTTCue, VTTCue, type VTTNode } from "media-captions";
import type { TimeRange } from "@/lib/transcript/time-range";
import { ScriptError } from "./script-error";

export interface WrittenLine {
  /** Without tags. */
  text: string;
  /** From WebVTT's `<v Name>`. */
  voice?: string;
}

export interface Subtitle extends TimeRange {
  lines: WrittenLine[];
}

const TIMING = /^(-?\d[\d:.,]*) *-{1,2} ?> *(\S*)/;
const isTiming = (line = "") => /^\S{0,3}\d:\d[^>]{0,16}--? ?>/.test(line) || /^\S* *--> *\d+:\d/.test(line);

/**
 * The cues of SRT or WebVTT, from trimmed lines. None for other text. Cues are told apart by their times, because
 * people add and lose the empty lines that the library's own parser goes by, and it then drops text in silence.
 */
export function readSubtitles(lines: readonly string[]): Subtitle[] | undefined {
  const isVtt = lines.some((line) => line.startsWith("WEBVTT"));
  const cues: (TimeRange & { body: string[] })[] = [];
  const filled = [...lines.entries()].filter(([, line]) => line);
  let isComment = false;
  for (const [place, [index, line]] of filled.entries()) {
    const opensBlock = !lines[index - 1];
    if (opensBlock) isComment = isVtt && /^(NOTE|STYLE|REGION)(\s|$)/.test(line);
    if (isTiming(line)) {
      cues.push({ ...readTimes(line, index + 1), body: [] });
      isComment = false;
      continue;
    }
    const isNumber = /^\d+$/.test(line) && isTiming(opensBlock ? filled[place + 1]?.[1] : lines[index + 1]);
    const isFirstText = isTiming(lines[index - 1]);
    const isId = !isFirstText && (isNumber || (isVtt && opensBlock && isTiming(lines[index + 1])));
    if (!isComment && !isId) cues.at(-1)?.body.push(line);
  }
  if (cues.length === 0) return isVtt ? [] : undefined;

  const subtitles = cues.map(({ start, end, body }) => ({ start, end, lines: readCueText(body.join("\n")) }));
  // Automatic captions, which time each word, roll: a cue opens with the last line of the one before.
  const rolls = lines.some((line) => /<\d[\d:.]+><c>/.test(line));
  return subtitles
    .map((cue, index) => {
      const repeats = rolls && cue.lines[0]?.text === subtitles[index - 1]?.lines.at(-1)?.text;
      return repeats ? { ...cue, lines: cue.lines.slice(1) } : cue;
    })
    .filter((cue) => cue.lines.length > 0)
    .sort((a, b) => a.start - b.start);
}

function readTimes(line: string, number: number): TimeRange {
  const [start, end] = (TIMING.exec(line)?.slice(1) ?? []).map((time) =>
    parseVTTTimestamp(time.replace(",", ".").replace(/(?<=^|:)\d(?=[:.]|$)/g, "0$&")),
  );
  const refuse = (cause: string) => new ScriptError("bad-script", `Line ${number}, “${line.slice(0, 60)}”, ${cause}`);
  if (typeof start !== "number" || typeof end !== "number") {
    throw refuse("has a time that cannot be read. Write it like 00:01:02,500 --> 00:01:04,000.");
  }
  if (end < start) throw refuse("ends before it starts.");
  return { start, end };
}

/** SRT's own markup, which WebVTT does not have. */
const STYLING = /<\/?(?:font|span|em|strong|s)\b[^<>]*>|\{\\[^{}]*\}|\{\/?[biu]\}/gi;
/** A "<" that opens no tag is text, as in "a < b". */
const STRAY_BRACKET = /<(?!\/?(?:[biucv]|ruby|rt|lang)(?:[. ][^<>]*)?>|\d[\d:.]+>)/g;

function readCueText(body: string): WrittenLine[] {
  const markup = body
    .replace(/<br ?\/?>|\\N/g, "\n")
    .replace(/<\/?[BIU]>/g, (tag) => tag.toLowerCase())
    .replace(STYLING, "")
    .replace(STRAY_BRACKET, "&lt;")
    // The invisible marks with which a file keeps text from being read as markup, or lays it out from the right.
    .replace(/[\u2060\u202a-\u202c]/g, "");
  const lines: WrittenLine[] = [{ text: "" }];
  function walk(nodes: VTTNode[], voice?: string) {
    for (const node of nodes) {
      if (node.type === "rt") continue;
      if (node.type !== "text") {
        walk(node.children, (node.type === "v" && node.voice?.trim()) || voice);
        continue;
      }
      for (const [index, text] of node.data.split("\n").entries()) {
        const last = lines.at(-1) as WrittenLine;
        if (index > 0 || (last.voice !== voice && text.trim())) lines.push({ text, voice });
        else last.text += text;
      }
    }
  }
  walk(tokenizeVTTCue(new VTTCue(0, 1, markup)));
  return lines.map((line) => ({ ...line, text: line.text.replace(/\s+/g, " ").trim() })).filter(({ text }) => text);
}
