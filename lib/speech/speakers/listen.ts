import { SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import { mergeRanges, totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { clarityOf, compactPrint, dot, likeness } from "@/lib/transcript/voice-print";
import { aloneIn, toPieces } from "./pieces";
import { EXCERPT_SECONDS, type Run, toRuns } from "./segmentation";

export interface SpeakerModels {
  /** The segmentation model's scores. */
  segment(samples: Float32Array): Promise<Float32Array>;
  embed(samples: Float32Array): Promise<Float32Array>;
}

/** A few seconds of one voice. */
export interface Phrase {
  /** In seconds of the source. */
  ranges: TimeRange[];
  /** Which of its excerpt's voices the segmentation took it for. */
  voice: number;
  /** How much of it the voice model heard with nobody else speaking. */
  seconds: number;
  /** The voice model's numbers, scaled to fill eight bits. */
  print: Int8Array;
}

/** The phrases that the segmentation heard together. */
export type Excerpt = Phrase[];

/** The voice model makes nothing of less. */
const LEAST_SECONDS = 0.2;
/** Speech under another's is used only for want of any other, and counts for this share of its length. */
const OVERLAP_WORTH = 0.25;
/** Pieces of one voice that are less alike, beyond what their shortness explains, may be two people. */
const LEAST_ALIKE = 0.7;
/** Of a longer piece, which has no place to divide it, the voice model hears this much. */
const MOST_SECONDS = 3;

function gather(samples: Float32Array, ranges: readonly TimeRange[]): Float32Array {
  const parts = ranges.map(({ start, end }) => samples.subarray(start * SAMPLE_RATE, end * SAMPLE_RATE));
  const joined = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let length = 0;
  for (const part of parts) {
    joined.set(part, length);
    length += part.length;
  }
  return joined;
}

/** Hears each piece of a voice by itself, and joins those that follow each other and sound alike. */
async function hearVoice(samples: Float32Array, runs: Run[], models: SpeakerModels): Promise<Phrase[]> {
  const phrases: { runs: Run[]; seconds: number; sum: Float32Array }[] = [];
  for (const piece of toPieces(runs, samples)) {
    if (totalLength(piece) < LEAST_SECONDS) continue;
    const isAlone = totalLength(aloneIn(piece)) >= LEAST_SECONDS;
    const heard = gather(samples, isAlone ? aloneIn(piece) : piece).subarray(0, MOST_SECONDS * SAMPLE_RATE);
    const seconds = (heard.length / SAMPLE_RATE) * (isAlone ? 1 : OVERLAP_WORTH);
    const values = await models.embed(heard);
    const factor = seconds / Math.sqrt(dot(values, values));
    const sum = values.map((value) => value * factor);
    const last = phrases.at(-1);
    if (last && likeness(last.sum, sum) >= LEAST_ALIKE * Math.sqrt(clarityOf(last.seconds) * clarityOf(seconds))) {
      last.runs.push(...piece);
      last.seconds += seconds;
      last.sum = last.sum.map((value, at) => value + (sum[at] as number));
    } else phrases.push({ runs: piece, seconds, sum });
  }
  const { voice } = runs[0] as Run;
  return phrases.map(({ runs, seconds, sum }) => ({
    ranges: mergeRanges(runs),
    voice,
    seconds,
    print: compactPrint(sum),
  }));
}

async function hearExcerpt({ start, samples }: SpeechWindow, models: SpeakerModels): Promise<Excerpt> {
  if (samples.length < LEAST_SECONDS * SAMPLE_RATE || dot(samples, samples) === 0) return [];
  const runs = toRuns(await models.segment(samples));
  const excerpt: Excerpt = [];
  for (const voice of new Set(runs.map((run) => run.voice))) {
    const own = runs.filter((run) => run.voice === voice);
    excerpt.push(...(await hearVoice(samples, own, models)));
  }
  const inSource = (range: TimeRange) => ({ start: start + range.start, end: start + range.end });
  return excerpt.map((phrase) => ({ ...phrase, ranges: phrase.ranges.map(inSource) }));
}

/** Who speaks when in a window, with a print of each phrase. No sound is heard twice. */
export async function listenTo({ start, samples }: SpeechWindow, models: SpeakerModels): Promise<Excerpt[]> {
  const count = Math.ceil(samples.length / SAMPLE_RATE / EXCERPT_SECONDS);
  const excerpts: Excerpt[] = [];
  for (let index = 0; index < count; index++) {
    const [from, to] = [index, index + 1].map((at) => Math.round((at * samples.length) / count)) as [number, number];
    excerpts.push(await hearExcerpt({ start: start + from / SAMPLE_RATE, samples: samples.slice(from, to) }, models));
  }
  return excerpts.filter(({ length }) => length > 0);
}
