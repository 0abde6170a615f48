import FFT from "fft.js";

/** The band of a telephone holds what tells the kinds apart, and every recording has it. */
export const RATE = 8000;
const SIZE = 512;
/** Frames are 20 ms apart. */
const HOP = 160;
export const BINS = SIZE / 2;
export const BIN_HERTZ = RATE / SIZE;

const fft = new FFT(SIZE);
const input = new Float64Array(SIZE);
const output = new Float64Array(2 * SIZE);
const HANN = Float64Array.from({ length: SIZE }, (_, at) => Math.sin((Math.PI * at) / SIZE) ** 2);

/** The power in each bin of up to `2 * BINS` values. */
export function powerOf(values: Float32Array, window?: Float64Array): Float32Array {
  for (let at = 0; at < SIZE; at++) input[at] = at < values.length ? (values[at] as number) * (window?.[at] ?? 1) : 0;
  fft.realTransform(output, input);
  const power = new Float32Array(BINS);
  for (let bin = 0; bin < BINS; bin++) {
    power[bin] = (output[2 * bin] as number) ** 2 + (output[2 * bin + 1] as number) ** 2;
  }
  return power;
}

/** The power spectrum of each frame, scaled so that the loudest frame sums to one. There are at least a few frames. */
export function spectrogramOf(samples: Float32Array): Float32Array[] {
  const length = Math.max(8, Math.ceil((samples.length - SIZE) / HOP));
  const frames = Array.from({ length }, (_, frame) => powerOf(samples.subarray(frame * HOP, frame * HOP + SIZE), HANN));
  // Rumble must not set the scale.
  const loudest = Math.max(1e-20, ...frames.map((frame) => sum(frame, 6)));
  for (const frame of frames) for (let bin = 0; bin < BINS; bin++) frame[bin] = (frame[bin] as number) / loudest;
  return frames;
}

export function sum(values: ArrayLike<number>, from = 0, to = values.length): number {
  let total = 0;
  for (let at = from; at < to; at++) total += values[at] as number;
  return total;
}

/** The dot product of `a`, and `b` from `shift` on. */
export function dot(a: Float32Array, b: Float32Array, shift = 0): number {
  let total = 0;
  const end = Math.min(a.length, b.length - shift);
  for (let at = Math.max(0, -shift); at < end; at++) total += (a[at] as number) * (b[at + shift] as number);
  return total;
}

/** Without their mean and of length one, so that the dot product of two is their correlation. */
export function standardize(values: Float32Array): Float32Array {
  const mean = sum(values) / values.length;
  const scale = 1 / Math.sqrt(Math.max(1e-6, dot(values, values) - mean * mean * values.length));
  const result = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) result[at] = ((values[at] as number) - mean) * scale;
  return result;
}
