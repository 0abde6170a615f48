import { formatClock } from "@/lib/transcript/clock";
import { toParagraphs } from "@/lib/transcript/paragraphs";
import { splitSegments } from "@/lib/transcript/segments";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords } from "@/lib/transcript/word";
import type { Transcript } from "./projection";
import type { TimelineWord } from "./timeline-word";

export interface Line extends TimeRange {
  text: string;
  /** Only where several people speak. */
  speaker?: string;
}

/** One speaker's words, of which there is at least one. */
export function toLine(words: readonly TimelineWord[], { speakers }: Transcript): Line {
  const [first, last] = [words[0], words.at(-1)] as [TimelineWord, TimelineWord];
  const [start, end] = [Number(first.start.toFixed(2)), Number(last.end.toFixed(2))];
  return { start, end, text: joinWords(words), ...(speakers.length > 1 && { speaker: first.speaker }) };
}

const sentences = new WeakMap<Transcript, TimelineWord[][]>();

/** In reading order, with the long ones split at pauses. */
export function sentencesOf(transcript: Transcript): TimelineWord[][] {
  const known =
    sentences.get(transcript) ?? toParagraphs(transcript.words).flatMap(({ words }) => splitSegments(words));
  sentences.set(transcript, known);
  return known;
}

/** A line for each sentence. */
export function toLines(transcript: Transcript): Line[] {
  return sentencesOf(transcript).map((words) => toLine(words, transcript));
}

/**
 * For the language model: a time to cite, and the seconds that tools take. Only timeline times get square brackets,
 * since those become links that move the playhead.
 */
export function describeLine({ start, end, speaker, text }: Line, { assetId }: Pick<Transcript, "assetId">): string {
  const clock = assetId ? `(${formatClock(start)} in the file)` : `[${formatClock(start)}]`;
  return `${clock} ${start}-${end} ${speaker ? `${speaker}: ` : ""}${text}`;
}
