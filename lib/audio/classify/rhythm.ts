import { BIN_HERTZ, dot, standardize, sum } from "./spectrogram";

const BAND_EDGES = [60, 200, 400, 800, 1500, 2500, 3700];
/** Power this far below the loudest frame counts as silence, so that a gate and a quiet room look alike. */
const FLOOR = 1e-5;
/** In frames: from a quarter of a second to one and a half. */
const BEAT_LAGS = Array.from({ length: 64 }, (_, index) => 12 + index);
/** In frames: around the length of a syllable. */
const SYLLABLE_LAGS = [2, 4, 7, 11, 18];

/** The decibels of each frame between two frequencies. */
export function levelsOf(frames: readonly Float32Array[], low: number, high: number): Float32Array {
  const [from, to] = [Math.round(low / BIN_HERTZ), Math.round(high / BIN_HERTZ)];
  return Float32Array.from(frames, (frame) => 10 * Math.log10(sum(frame, from, to) + FLOOR));
}

export function percentiles(values: Float32Array, ...shares: number[]): number[] {
  const sorted = values.toSorted();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] as number);
}

const changes = (levels: Float32Array, lag: number) =>
  levels.slice(lag).map((level, at) => level - (levels[at] as number));
const meanOf = (values: Float32Array) => sum(values) / values.length;

function describeBand(levels: Float32Array): number[] {
  const [quiet, middle, loud] = percentiles(levels, 0.1, 0.5, 0.95) as [number, number, number];
  const steps = changes(levels, 1);
  const onsets = standardize(steps.map((step) => Math.max(0, step)));
  return [
    loud,
    Math.log1p(loud - middle),
    Math.log1p(middle - quiet),
    Math.log(0.1 + meanOf(steps.map(Math.abs))),
    Math.log(0.1 + meanOf(changes(levels, 5).map(Math.abs))),
    // A struck note rises fast and falls slowly. A syllable does both alike.
    Math.asinh(sum(standardize(steps).map((step) => step ** 3)) * Math.sqrt(steps.length)),
    Math.max(...BEAT_LAGS.map((lag) => dot(onsets, onsets, lag))),
  ];
}

/** How loudness moves in each band: in syllables, on a beat, once, or not at all. */
export function describeRhythm(frames: readonly Float32Array[]): number[] {
  const bands = BAND_EDGES.slice(1).map((high, index) => levelsOf(frames, BAND_EDGES[index] as number, high));
  const moves = bands.map((levels) => standardize(changes(levels, 3)));
  const together = (apart: number) => moves.slice(apart).map((move, index) => dot(move, moves[index] as Float32Array));
  const voice = standardize(levelsOf(frames, 300, 2500));
  const ramp = standardize(voice.map((_, at) => at));
  return [
    ...bands.flatMap(describeBand),
    ...together(1),
    ...together(3),
    ...SYLLABLE_LAGS.map((lag) => dot(voice, voice, lag)),
    dot(voice, ramp),
    Math.log(frames.length),
  ];
}
