import { z } from "zod";
import { isFiller } from "@/lib/transcript/fillers";
import { fold, UNSPACED } from "@/lib/transcript/fold";
import { tokenize } from "@/lib/transcript/retype";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";

const number = z.number().nullish();
/** A word, or for whisper.cpp a piece of one. */
const pieceSchema = z.object({ word: z.string(), start: number, end: number, probability: number });
const segmentSchema = z.object({
  text: z.string(),
  start: number,
  end: number,
  words: z.array(pieceSchema).nullish(),
  avg_logprob: number,
  no_speech_prob: number,
});

/** What OpenAI's `json` and `verbose_json` formats, and their imitations, have that we use. */
export const replySchema = z.object({
  text: z.string(),
  task: z.string().nullish(),
  language: z.string().nullish(),
  /** whisper.cpp's own: what it heard, where `language` is what it wrote. */
  detected_language: z.string().nullish(),
  segments: z.array(segmentSchema).nullish(),
  words: z.array(pieceSchema).nullish(),
});
export type Reply = z.infer<typeof replySchema>;
type Segment = z.infer<typeof segmentSchema>;
type Piece = z.infer<typeof pieceSchema>;

/** Whisper's own rule for text that it made up over silence. */
const NO_SPEECH = { probability: 0.6, logProbability: -1 };
/** Such as "[BLANK_AUDIO]", "♪", or a segment that is only "(upbeat music)". */
const SOUND_LABELS = /\[[^\]]*\]|[♪♫\ufffd]|^\s*[(*][^)*]*[)*]\s*$/g;
/** How many letters of the text a server's word list may leave out at one place. */
const MAX_SKIPPED_LETTERS = 24;
/** whisper.cpp gives some words no length at all. In seconds. */
const SHORTEST_WORD = 0.02;

interface Letter extends TimeRange {
  confidence: number;
  measured: boolean;
}

/**
 * The words come from the reply's text, because OpenAI's word list has no punctuation and whisper.cpp's has pieces.
 * Their times come from that list, matched letter by letter, and where it has none are spread over the segment.
 */
export function toWords(reply: Reply, window: TimeRange, language: string): Word[] {
  const length = window.end - window.start;
  const segments: Segment[] = reply.segments?.length ? reply.segments : [{ text: reply.text }];
  const letters = segments.flatMap((segment) => spread(segment, length));
  const pieces = reply.words?.length ? reply.words : segments.flatMap((segment) => segment.words ?? []);
  measure(letters, segments.map(({ text }) => spell(text)).join(""), pieces);

  // A segment can begin inside a word, but some servers trim them all, and then each began a word.
  const gap = segments.some(({ text }) => text.startsWith(" ")) || UNSPACED.test(reply.text) ? "" : " ";
  const text = segments.map((segment) => segment.text).join(gap);
  const kept = segments.map(blankOutNoise).join(gap);
  const words: Word[] = [];
  let [position, letter, earliest] = [0, 0, 0];
  for (const token of tokenize(kept)) {
    const found = kept.indexOf(token.text, position);
    letter += spell(text.slice(position, found)).length;
    position = found + token.text.length;
    const own = letters.slice(letter, letter + spell(token.text).length);
    letter += own.length;
    const [first, last, previous] = [own[0], own.at(-1), words.at(-1)];
    if (!first || !last) {
      if (previous) previous.text += token.spaceBefore ? ` ${token.text}` : token.text;
      continue;
    }
    const start = Math.min(length, Math.max(earliest, first.start));
    earliest = Math.min(length, Math.max(start + SHORTEST_WORD, last.end));
    words.push({
      text: token.text,
      spaceBefore: token.spaceBefore && (previous !== undefined || !UNSPACED.test(token.text)),
      start: window.start + start,
      end: window.start + earliest,
      confidence: Math.min(...own.map(({ confidence }) => confidence)),
      language,
      measured: first.measured && last.measured,
      ...(isFiller(token.text, language) && { filler: true as const }),
    });
  }
  return words;
}

/** One character at a time, so that the letters of a text are those of its parts. */
const spell = (text: string) => Array.from(text, fold).join("");

/** Blanks keep the place of the text that follows. */
function blankOutNoise({ text, no_speech_prob, avg_logprob }: Segment): string {
  const invented = (no_speech_prob ?? 0) > NO_SPEECH.probability && (avg_logprob ?? 0) < NO_SPEECH.logProbability;
  return text.replace(invented ? /.+/gs : SOUND_LABELS, (noise) => " ".repeat(noise.length));
}

function share({ start, end }: TimeRange, index: number, count: number): TimeRange {
  const step = (end - start) / count;
  return { start: start + index * step, end: start + (index + 1) * step };
}

function spread({ text, start, end, avg_logprob }: Segment, windowLength: number): Letter[] {
  const { length } = spell(text);
  const range = { start: start ?? 0, end: Math.min(end ?? windowLength, windowLength) };
  const confidence = Math.min(1, Math.exp(avg_logprob ?? 0));
  return Array.from({ length }, (_, index) => ({ ...share(range, index, length), confidence, measured: false }));
}

function measure(letters: Letter[], spelling: string, pieces: Piece[]): void {
  let cursor = 0;
  for (const { word, start, end, probability } of pieces) {
    const wanted = spell(word);
    const found = spelling.indexOf(wanted, cursor);
    if (!wanted || found < 0 || found - cursor > MAX_SKIPPED_LETTERS) continue;
    cursor = found + wanted.length;
    if (start == null || end == null) continue;
    for (const [index, letter] of letters.slice(found, cursor).entries()) {
      Object.assign(letter, share({ start, end }, index, wanted.length), { measured: true });
      letter.confidence = probability ?? letter.confidence;
    }
  }
}
