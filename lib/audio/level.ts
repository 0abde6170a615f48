import { ENVELOPE_RATE, measureEnvelope, toDecibels } from "@/lib/transcript/envelope";
import { SAMPLE_RATE } from "./speech-window";

const FRAME = SAMPLE_RATE / ENVELOPE_RATE;
/** The loudness that the loudest syllables are brought to, in dBFS. */
const TARGET = -14;
/** Speech within this many decibels of the loudest keeps its natural dynamics. */
const NATURAL_RANGE = 10;
/** The most by which one part of a window is raised over another. */
const MOST_LIFT = 40;
/** Below this, in dBFS, there is only the noise of the number format. */
const SILENCE = -85;
/** Speech rises at least this many decibels over the dips between its syllables; steady noise does not. */
const LEAST_SWING = 15;
/** How far around a moment its loudness is judged, in frames. */
const REACH = 60;
const SMOOTHING = 20;

/** Brings quiet speech up to the level of loud speech, since Whisper passes over a voice much fainter than another. */
export function level(samples: Float32Array): Float32Array {
  const loudness = Array.from(measureEnvelope(samples, SAMPLE_RATE), toDecibels);
  const loudest = Math.max(...loudness);
  if (loudest < SILENCE) return samples;

  const peaks = slide(loudness, REACH, Math.max);
  const wanted = peaks.map((peak, frame) => {
    const around = loudness.slice(Math.max(0, frame - REACH), frame + REACH).sort((a, b) => a - b);
    const speaks =
      peak > SILENCE &&
      peak - (around[around.length >> 1] as number) > 0 &&
      peak - (around[around.length >> 2] as number) > LEAST_SWING;
    return speaks ? Math.min(MOST_LIFT, Math.max(0, loudest - NATURAL_RANGE - peak)) : 0;
  });
  const lifts = slide(wanted, SMOOTHING, (...values) => values.reduce((sum, value) => sum + value) / values.length);

  const levelled = new Float32Array(samples.length);
  let gain = 10 ** ((TARGET - loudest + (lifts[0] as number)) / 20);
  lifts.forEach((lift, frame) => {
    const step = (10 ** ((TARGET - loudest + lift) / 20) - gain) / FRAME;
    for (let at = frame * FRAME, end = Math.min(at + FRAME, samples.length); at < end; at++) {
      gain += step;
      levelled[at] = (samples[at] as number) * gain;
    }
  });
  return levelled;
}

function slide(values: number[], reach: number, reduce: (...values: number[]) => number): number[] {
  return values.map((_, at) => reduce(...values.slice(Math.max(0, at - reach), at + reach + 1)));
}
