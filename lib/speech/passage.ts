import { level } from "@/lib/audio/level";
import { MARGIN, SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import { smoothed, soundOf } from "@/lib/audio/voice";
import { bestPause } from "@/lib/audio/windows";
import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";

/** A window, or a part of one that is heard again. Its times are the source's. */
export interface Passage extends TimeRange {
  /** Levelled. */
  samples: Float32Array;
  /** For every 10 ms, from 0 for a pause to 1 for a sound. */
  sound: Float32Array;
}

export const lengthOf = ({ start, end }: TimeRange) => end - start;

export const rangeOf = ({ start, samples }: SpeechWindow): TimeRange => ({
  start,
  end: start + samples.length / SAMPLE_RATE,
});

/** A window with up to `margin` seconds of the sound on either side. */
export function passageOf(window: SpeechWindow, margin = MARGIN): Passage {
  const none = new Float32Array();
  const { before = none, after = none } = window;
  const frame = SAMPLE_RATE / ENVELOPE_RATE;
  const lead = frame * Math.floor(Math.min(before.length, margin * SAMPLE_RATE) / frame);
  const tail = after.subarray(0, margin * SAMPLE_RATE);
  const samples = new Float32Array(lead + window.samples.length + tail.length);
  samples.set(before.subarray(before.length - lead));
  samples.set(window.samples, lead);
  samples.set(tail, samples.length - tail.length);
  const range = rangeOf({ start: window.start - lead / SAMPLE_RATE, samples });
  return { ...range, samples: level(samples), sound: soundOf(samples) };
}

export function partOf(passage: Passage, range: TimeRange): Passage {
  const frameOf = (time: number) =>
    Math.min(passage.sound.length, Math.max(0, Math.round((time - passage.start) * ENVELOPE_RATE)));
  const [from, to] = [frameOf(range.start), frameOf(range.end)];
  const samples = passage.samples.subarray((from * SAMPLE_RATE) / ENVELOPE_RATE, (to * SAMPLE_RATE) / ENVELOPE_RATE);
  const start = passage.start + from / ENVELOPE_RATE;
  return { start, end: start + samples.length / SAMPLE_RATE, samples, sound: passage.sound.subarray(from, to) };
}

/** In two, at the best pause inside `range`. */
export function splitAtPause(passage: Passage, range: TimeRange): [Passage, Passage] {
  const sampleOf = (time: number) => Math.round((time - passage.start) * SAMPLE_RATE);
  const cut = passage.start + bestPause(passage.samples, sampleOf(range.start), sampleOf(range.end)) / SAMPLE_RATE;
  return [partOf(passage, { start: passage.start, end: cut }), partOf(passage, { start: cut, end: Infinity })];
}

export function secondsOfSound({ sound }: Passage): number {
  return sound.reduce((sum, value) => sum + value, 0) / ENVELOPE_RATE;
}

/** In seconds: the quiet left around the sound. */
const LEAD = 0.3;

/** Without the quiet at either end. */
export function trimmed(passage: Passage): Passage {
  const sound = smoothed(passage.sound, 5);
  const timeOf = (frame: number) => passage.start + frame / ENVELOPE_RATE;
  const [first, last] = [sound.findIndex((value) => value > 0.5), sound.findLastIndex((value) => value > 0.5)];
  return partOf(passage, { start: timeOf(first) - LEAD, end: timeOf(last) + LEAD });
}

/** In two, at the best pause in its middle third. */
export function halves(passage: Passage): [Passage, Passage] {
  const third = lengthOf(passage) / 3;
  return splitAtPause(passage, { start: passage.start + third, end: passage.end - third });
}
