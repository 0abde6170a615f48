import { levelsOf, percentiles } from "./rhythm";
import { BIN_HERTZ, BINS, dot, powerOf, RATE, standardize, sum } from "./spectrogram";

const FLOOR = 1e-8;
/** The bins on each side that a partial has to stand out from. */
const REACH = 8;
/** The bins in which partials are looked for. */
const [LOWEST, HIGHEST] = [REACH, 168];
/** A scale of quarter semitones from 190 Hz, in bins. On it, all partials of a gliding voice move by the same step. */
const SCALE = Float32Array.from({ length: 168 }, (_, step) => (190 / BIN_HERTZ) * 2 ** (step / 48) - LOWEST);
const GLIDE_STEPS = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
/** The pitch of a voice, as a period in samples. */
const [SHORTEST_PERIOD, LONGEST_PERIOD] = [RATE / 500, RATE / 64];
const PARTIAL_DECIBELS = 6;
const TIMBRE_EDGES = [16, 26, 38, 52, 70, 92, 120, 154, 196, 236];

/** A frame's partials in decibels over their surroundings, and the broad shape that they stand on. */
function divide(power: Float32Array): { partials: Float32Array; timbre: Float32Array } {
  const decibels = new Float32Array(BINS);
  for (let bin = 0; bin < BINS; bin++) decibels[bin] = 10 * Math.log10((power[bin] as number) + FLOOR);
  const partials = new Float32Array(HIGHEST - LOWEST);
  for (let bin = LOWEST, around = sum(decibels, 0, 2 * REACH); bin < HIGHEST; bin++) {
    around += decibels[bin + REACH] as number;
    partials[bin - LOWEST] = Math.max(-3, (decibels[bin] as number) - around / (2 * REACH + 1));
    around -= decibels[bin - REACH] as number;
  }
  const timbre = Float32Array.from(TIMBRE_EDGES.slice(1), (to, index) => {
    const from = TIMBRE_EDGES[index] as number;
    return sum(decibels, from, to) / (to - from);
  });
  const level = sum(timbre) / timbre.length;
  return { partials, timbre: timbre.map((value) => value - level) };
}

function onScale(partials: Float32Array): Float32Array {
  const values = new Float32Array(SCALE.length);
  for (let step = 0; step < SCALE.length; step++) {
    const bin = Math.floor(SCALE[step] as number);
    const rest = (SCALE[step] as number) - bin;
    values[step] = (partials[bin] as number) * (1 - rest) + (partials[bin + 1] as number) * rest;
  }
  return standardize(values);
}

/** Where the middle one of three values would peak, from -0.5 to 0.5. */
const peakOffset = (left: number, middle: number, right: number) =>
  (left - right) / (2 * (left - 2 * middle + right)) || 0;

/** The spacing of the partials, in semitones, and how evenly they are spaced. */
function pitchOf(partials: Float32Array): { semitones: number; strength: number } {
  const cepstrum = powerOf(partials);
  let period = SHORTEST_PERIOD;
  for (let other = period; other < LONGEST_PERIOD; other++) {
    if ((cepstrum[other] as number) > (cepstrum[period] as number)) period = other;
  }
  const [left = 0, middle = 0, right = 0] = cepstrum.subarray(period - 1, period + 2);
  const exact = period + Math.max(-0.5, Math.min(0.5, peakOffset(left, middle, right)));
  return { semitones: 12 * Math.log2(LONGEST_PERIOD / exact), strength: Math.sqrt(middle / partials.length) };
}

/** From 0 to 1, how nearly the partials keep to one scale of semitones. */
function tuningOf(frames: readonly Float32Array[]): number {
  let [x, y, total] = [0, 0, 1e-6];
  for (const partials of frames) {
    for (let at = 4; at < 100; at++) {
      const middle = partials[at] as number;
      if (middle < PARTIAL_DECIBELS) continue;
      const [left, right] = [partials[at - 1] as number, partials[at + 1] as number];
      if (middle <= left || middle < right) continue;
      const angle = 24 * Math.PI * Math.log2(LOWEST + at + peakOffset(left, middle, right));
      const weight = middle - PARTIAL_DECIBELS;
      x += weight * Math.cos(angle);
      y += weight * Math.sin(angle);
      total += weight;
    }
  }
  return Math.hypot(x, y) / total;
}

function withoutMean(frames: readonly Float32Array[]): Float32Array[] {
  const mean = new Float32Array(frames[0]?.length ?? 0);
  const eachBin = (frame: Float32Array, into: Float32Array, factor: number) => {
    for (let at = 0; at < mean.length; at++) into[at] = (into[at] as number) + factor * (frame[at] as number);
    return into;
  };
  for (const frame of frames) eachBin(frame, mean, 1 / frames.length);
  return frames.map((frame) => eachBin(mean, frame.slice(), -1));
}

/** Something of each frame and the one `lag` frames before it. */
function compare<Frame>(frames: readonly Frame[], lag: number, how: (earlier: Frame, frame: Frame) => number) {
  return Float32Array.from(frames, (frame, at) => (at < lag ? 0 : how(frames[at - lag] as Frame, frame)));
}

const distance = (a: Float32Array, b: Float32Array) => Math.sqrt(Math.max(0, dot(a, a) + dot(b, b) - 2 * dot(a, b)));

/** How the partials move: a note holds its pitch, a speaking voice glides and changes its vowel, and noise has none. */
export function describePitch(frames: readonly Float32Array[]): number[] {
  const divided = frames.map(divide);
  const partials = divided.map((frame) => frame.partials);
  const timbres = divided.map(({ timbre }) => timbre);
  const shapes = partials.map(standardize);
  // A hum or a held chord behind a voice is taken out.
  const moving = withoutMean(partials).map(standardize);
  const scaled = moving.map(onScale);
  const pitches = moving.map(pitchOf);
  const glides = compare(scaled, 2, (a, b) => Math.max(...GLIDE_STEPS.map((step) => dot(a, b, step))));
  const holds = compare(scaled, 2, dot);
  const pitchSteps = (least: number, most: number) =>
    compare(pitches, 2, (a, b) => {
      const step = Math.abs(a.semitones - b.semitones);
      return step >= least && step < most ? Math.min(a.strength, b.strength) : 0;
    });
  const series = [
    Float32Array.from(partials, (frame) => Math.sqrt(dot(frame, frame) / frame.length)),
    Float32Array.from(pitches, ({ strength }) => strength),
    Float32Array.from(pitches, ({ semitones }) => semitones),
    ...[1, 3, 6, 12, 25].map((lag) => compare(shapes, lag, dot)),
    ...[3, 6].map((lag) => compare(moving, lag, dot)),
    ...[2, 5, 12].map((lag) => compare(timbres, lag, distance)),
    glides,
    glides.map((glide, at) => Math.max(0, glide - Math.max(0.3, holds[at] as number))),
    pitchSteps(0, 0.12),
    pitchSteps(0.12, 0.5),
    pitchSteps(0.5, 2),
  ];

  const levels = levelsOf(frames, 200, 2500);
  const [middle = 0] = percentiles(levels, 0.5);
  const loudness = levels.map((level) => 10 ** (level / 40));
  // A voice over music shows best in the frames that stand out.
  const prominence = levels.map((level) => Math.max(1e-3, level - middle));
  return [
    ...series.flatMap((values) => [
      dot(values, loudness) / sum(loudness),
      dot(values, prominence) / sum(prominence),
      ...percentiles(values, 0.92),
    ]),
    tuningOf(partials),
  ];
}
