import { ENVELOPE_RATE, measureEnvelope, toDecibels } from "@/lib/transcript/envelope";
import { SAMPLE_RATE } from "./speech-window";

/** The surroundings of a moment are judged in steps of this many envelope frames. */
const STEP = 10;

/** For every 10 ms, how loud it is, in dBFS. */
export function loudnessOf(samples: Float32Array): Float32Array {
  return new Float32Array(measureEnvelope(samples, SAMPLE_RATE)).map(toDecibels);
}

/** For every frame, the value that this share of the frames within `seconds` of it stay under. */
export function surrounding(values: Float32Array, seconds: number, share: number): Float32Array {
  const reach = seconds * ENVELOPE_RATE;
  const result = new Float32Array(values.length);
  // The values from `from` up to `to`, kept in order as that stretch slides.
  const sorted: number[] = [];
  let [from, to] = [0, 0];
  for (let start = 0; start < values.length; start += STEP) {
    for (; to < Math.min(values.length, Math.floor(start + STEP + reach)); to++) {
      sorted.splice(placeIn(sorted, values[to] as number), 0, values[to] as number);
    }
    for (; from < Math.floor(start - reach); from++) sorted.splice(placeIn(sorted, values[from] as number), 1);
    result.fill(sorted[Math.round(share * (sorted.length - 1))] as number, start, start + STEP);
  }
  return result;
}

function placeIn(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The mean of the values within `reach` frames of each. */
export function smoothed(values: Float32Array, reach: number): Float32Array {
  const means = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const from = Math.max(0, at - reach);
    const to = Math.min(values.length, at + reach + 1);
    let sum = 0;
    for (let other = from; other < to; other++) sum += values[other] as number;
    means[at] = sum / (to - from);
  }
  return means;
}

/** In decibels: a sound is this much over the quietest moments near it, and at most this much under the loudest. */
const OVER_BACKGROUND = 5;
const UNDER_SPEECH = 22;
/** The decibels between a sure pause and a sure sound. */
const SOFTNESS = 6;

/** For every 10 ms, from 0 for a pause to 1 for a sound that stands out from the background around it. */
export function soundOf(samples: Float32Array): Float32Array {
  const loudness = smoothed(loudnessOf(samples), 1);
  const floors = surrounding(loudness, 2, 0.05);
  const peaks = surrounding(loudness, 1, 0.9);
  return loudness.map((decibels, frame) => {
    const floor = floors[frame] as number;
    const threshold = Math.max(floor + OVER_BACKGROUND, (peaks[frame] as number) - UNDER_SPEECH);
    return Math.min(1, Math.max(0, 0.5 + (decibels - threshold) / SOFTNESS));
  });
}

/** Pitch is looked for at a quarter of the sample rate, which keeps the first harmonics and costs a sixteenth. */
const DECIMATION = 4;
const PITCH_RATE = SAMPLE_RATE / DECIMATION;
const [SHORTEST_PERIOD, LONGEST_PERIOD] = [PITCH_RATE / 400, PITCH_RATE / 62.5];
const PITCH_WINDOW = 0.025 * PITCH_RATE;

/** For every 10 ms, from 0 to 1, how nearly the sound repeats at the pitch of a voice. */
export function voicingOf(samples: Float32Array): Float32Array {
  const coarse = new Float32Array(Math.floor(samples.length / DECIMATION));
  for (let at = 0; at < coarse.length * DECIMATION; at++) {
    const index = Math.floor(at / DECIMATION);
    coarse[index] = (coarse[index] as number) + (samples[at] as number);
  }
  // The difference takes out rumble, which would resemble itself at any short lag.
  const signal = coarse.map((value, at) => value - (coarse[at - 1] ?? value));
  const hop = PITCH_RATE / ENVELOPE_RATE;
  return Float32Array.from({ length: Math.floor(signal.length / hop) }, (_, frame) => {
    const start = Math.max(0, Math.min(frame * hop - hop, signal.length - PITCH_WINDOW - LONGEST_PERIOD));
    let best = 0;
    for (let lag = SHORTEST_PERIOD; lag <= LONGEST_PERIOD; lag++) {
      let product = 0;
      let energy = 1e-12;
      for (let at = start; at < Math.min(start + PITCH_WINDOW, signal.length - lag); at++) {
        const now = signal[at] as number;
        const later = signal[at + lag] as number;
        product += now * later;
        energy += now * now + later * later;
      }
      best = Math.max(best, (2 * product) / energy);
    }
    return best;
  });
}
