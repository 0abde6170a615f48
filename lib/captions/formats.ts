import { toParagraphs } from "@/lib/transcript/paragraphs";
import { splitSegments } from "@/lib/transcript/segments";
import { joinWords, type Word } from "@/lib/transcript/word";
import type { Cue } from "./cue";
import { buildCues } from "./cues";
import { SUBTITLE_RULES } from "./rules";
import { linesOf } from "./text";
import { FILE_CLOCK } from "./timing";

export const FORMATS = ["srt", "vtt", "txt", "json"] as const;
export type Format = (typeof FORMATS)[number];
export type SubtitleFormat = Extract<Format, "srt" | "vtt">;

export const FORMAT_NAMES: Record<Format, string> = { srt: "SRT", vtt: "WebVTT", txt: "Plain text", json: "JSON" };

type SpokenWord = Word & { speaker?: string };

/** A file's text, from words in order of start. Speakers are named when there are several. */
export function formatTranscript(words: readonly SpokenWord[], format: Format): string {
  if (format === "txt") return toText(words);
  if (format === "json") return toJson(words);
  return formatCues(subtitleCues(words, format), format);
}

const hasSpeakers = (words: readonly SpokenWord[]) => words.some((word) => word.speaker !== words[0]?.speaker);

/** A word keeps its speaker only where the file is to name it. */
export function subtitleCues(words: readonly SpokenWord[], format: SubtitleFormat): Cue[] {
  if (!hasSpeakers(words)) {
    const unnamed = words.map((word) => ({ ...word, speaker: undefined }));
    return buildCues(unnamed, SUBTITLE_RULES, FILE_CLOCK);
  }
  if (format === "vtt") return buildCues(words, SUBTITLE_RULES, FILE_CLOCK);
  // SRT has no field for a speaker, so the name opens each turn, where it takes up room in the line.
  const turns = toParagraphs(words).filter(({ speaker }, index, all) => speaker !== all[index - 1]?.speaker);
  const openers = new Set(turns.map((turn) => turn.words[0]));
  const named = words.map((word) => (openers.has(word) ? { ...word, text: `${word.speaker}: ${word.text}` } : word));
  return buildCues(named, SUBTITLE_RULES, FILE_CLOCK);
}

export function formatCues(cues: readonly Cue[], format: SubtitleFormat): string {
  const blocks = cues.map((cue, index) => {
    const times = [cue.start, cue.end].map((time) => timestamp(time, format === "srt" ? "," : ".")).join(" --> ");
    const lines = linesOf(cue).map((line, row) => {
      if (format === "srt") return escapeSrt(line);
      const speaker = cue.lines[row]?.[0]?.speaker;
      return speaker ? `<v ${escapeVtt(speaker.replace(/\s+/g, " "))}>${escapeVtt(line)}</v>` : escapeVtt(line);
    });
    return `${index + 1}\n${times}\n${lines.join("\n")}\n`;
  });
  return (format === "vtt" ? ["WEBVTT\n", ...blocks] : blocks).join("\n");
}

function timestamp(seconds: number, mark: string): string {
  const milliseconds = Math.round(seconds * 1000);
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
  return hours + new Date(milliseconds).toISOString().slice(13, 23).replace(".", mark);
}

const escapeVtt = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** SRT has no escapes. An invisible word joiner keeps players from reading a tag, a style code or a time arrow. */
const escapeSrt = (text: string) => text.replace(/<(?=\s*[a-z/])|--(?=>)|[{\\]/gi, "$&\u2060");

function toText(words: readonly SpokenWord[]): string {
  const named = hasSpeakers(words);
  return toParagraphs(words)
    .map(({ speaker, words }, index, all) => {
      const label = named && speaker !== all[index - 1]?.speaker ? `${speaker}: ` : "";
      return `${label}${joinWords(words)}\n`;
    })
    .join("\n");
}

function toJson(words: readonly SpokenWord[]): string {
  const named = hasSpeakers(words);
  const round = (value = 0) => Math.round(value * 1000) / 1000;
  const segments = toParagraphs(words).flatMap(({ speaker, words }) =>
    splitSegments(words).map((segment) => ({
      start: round(segment[0]?.start),
      end: round(segment.at(-1)?.end),
      speaker: named ? speaker : undefined,
      language: segment[0]?.language,
      text: joinWords(segment),
      words: segment.map(({ text, start, end, confidence, measured }) => ({
        text,
        start: round(start),
        end: round(end),
        confidence: round(confidence),
        measured,
      })),
    })),
  );
  return `${JSON.stringify({ format: 1, segments }, null, 2)}\n`;
}
