import { UNSPACED } from "@/lib/transcript/fold";
import { isWord, type Token, tokenize } from "@/lib/transcript/retype";
import type { WrittenLine } from "./subtitles";

export interface WrittenWord extends Token {
  /** The index of its line. */
  line: number;
  speaker?: string;
}

/** A line that is to be said. */
export interface SpokenLine extends WrittenLine {
  /** What opens it as a name would. Only the recording can tell "Ada:" from "Remember:". */
  label?: { name: string; written: string };
  /** Whether a dash says that someone else speaks now. */
  turns: boolean;
}

const CLOCK = String.raw`[[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d+)?[\])]?`;
const NAME = String.raw`\p{L}[\p{L}\p{M}\p{N}.'’_#-]{0,29}(?: [\p{L}\p{M}\p{N}.'’_#-]{1,20}){0,3}`;

const LABELS = [
  // "Ada:", "**Ada:**", "[Ada]:", "Ada (laughing):" and "Ada (00:12):"
  String.raw`^[*[]{0,2}(${NAME})[*\]]{0,2}(?: ?\([^()]{1,30}\)| ${CLOCK})? ?(?::\*{0,2}(?: |$)|[：:](?=[^\p{N}/ ]))`,
  // "Ada  0:12" on a line of its own, as transcription services write it
  `^(${NAME}) ${CLOCK}$`,
].map((pattern) => new RegExp(pattern, "u"));
/** A screenplay's name, in capitals on a line of its own. */
const CHARACTER = /^(\p{Lu}[\p{Lu}.'’-]+(?: [\p{Lu}\p{N}.'’-]+){0,2})(?<!\.)(?: \([^()]+\))?$/u;

/** A time alone, in brackets or before a name. "10:30 is too late" is speech. */
const OPENING_CLOCK = new RegExp(String.raw`^(?:${CLOCK}$|(?=[[(]|\d+:\d+:)${CLOCK} |${CLOCK} (?=${NAME}:))`, "u");
const DASH = /^(?:>>+ ?|[-–—](?: |(?=\P{N})))/u;
/** Sounds and directions, and the marks of a song, a heading or a list. */
const NOT_SPEECH = /\[[^[\]]*\]|[♪♫]|\*\*|^(?:#+|[*•]) /g;

export function spokenLines(lines: readonly WrittenLine[]): SpokenLine[] {
  const read = lines.map(({ text: whole, voice }) => {
    const timeless = whole.replace(OPENING_CLOCK, "");
    const text = timeless.replace(DASH, "");
    const found = voice ? undefined : [...LABELS, CHARACTER].map((label) => label.exec(text)).find(Boolean);
    return { text, voice, turns: text !== timeless, found, isAlone: CHARACTER.test(text) };
  });
  const counts = new Map<string | undefined, number>();
  for (const { found } of read) counts.set(found?.[1], (counts.get(found?.[1]) ?? 0) + 1);
  const isScreenplay = read.some(({ found, isAlone }) => isAlone && (counts.get(found?.[1]) ?? 0) > 1);
  return read.map(({ text, found, isAlone, ...line }) => {
    const [written = "", name = ""] = found ?? [];
    const looksLikeName = (!isAlone || isScreenplay) && !/(^\p{Ll})|( \p{Ll}\S*$)/u.test(name);
    const label =
      name && (looksLikeName || (counts.get(name) ?? 0) > 1) ? { name, written: written.trim() } : undefined;
    const said = label ? text.slice(written.length) : text;
    return { ...line, label, text: said.replace(NOT_SPEECH, " ").trim() };
  });
}

/** The words of the lines, each with its speaker. A label that is none of these names is part of the text. */
export function writtenWords(lines: readonly SpokenLine[], names: ReadonlySet<string>): WrittenWord[] {
  const words: WrittenWord[] = [];
  let named: string | undefined;
  for (const [line, { text, voice, label, turns }] of lines.entries()) {
    const isName = label !== undefined && names.has(label.name);
    if (isName || turns) named = isName ? label.name : undefined;
    const gap = label && /[^:]$/.test(label.written) && UNSPACED.test(text) ? "" : " ";
    for (const [index, token] of tokenize(label && !isName ? label.written + gap + text : text).entries()) {
      if (!isWord(token.text)) continue;
      // A line break is no space in a language without spaces.
      const joins = index === 0 && UNSPACED.test(token.text) && UNSPACED.test(words.at(-1)?.text ?? "");
      words.push({ text: token.text, spaceBefore: token.spaceBefore && !joins, line, speaker: voice ?? named });
    }
  }
  return words;
}
