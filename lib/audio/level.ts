import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import { SAMPLE_RATE } from "./speech-window";
import { loudnessOf, smoothed, surrounding } from "./voice";

const FRAME = SAMPLE_RATE / ENVELOPE_RATE;
/** The loudness that the loudest syllables are brought to, in dBFS. */
const TARGET = -16;
/** Speech within this many decibels of the loudest keeps its natural dynamics. */
const NATURAL_RANGE = 10;
/** The most by which one part of a window is raised over another. */
const MOST_LIFT = 40;
/** Below this, in dBFS, there is only the noise of the number format. */
export const SILENCE = -85;
/** Speech rises at least this many decibels over the dips between its syllables; steady noise does not. */
const LEAST_SWING = 10;
/** How far around a moment its loudness is judged, in seconds. */
const REACH = 0.6;
/** The gain takes twice this many frames to change. */
const RAMP = 20;

/** Brings quiet speech up to the level of loud speech, since Whisper passes over a voice much fainter than another. */
export function level(samples: Float32Array): Float32Array {
  const loudness = loudnessOf(samples);
  const loudest = Math.max(...loudness);
  if (loudest < SILENCE) return samples;

  const peaks = surrounding(loudness, REACH, 1);
  const dips = surrounding(loudness, REACH, 0.25);
  const wanted = peaks.map((peak, frame) => {
    const speaks = peak > SILENCE && peak - (dips[frame] as number) > LEAST_SWING;
    return speaks ? Math.min(MOST_LIFT, Math.max(0, loudest - NATURAL_RANGE - peak)) : 0;
  });
  const gains = smoothed(wanted, RAMP).map((lift) => 10 ** ((TARGET - loudest + lift) / 20));

  const levelled = new Float32Array(samples.length);
  let gain = gains[0] as number;
  for (let frame = 0, at = 0; frame < gains.length; frame++) {
    const step = ((gains[frame] as number) - gain) / FRAME;
    for (const end = Math.min(at + FRAME, samples.length); at < end; at++) {
      gain += step;
      levelled[at] = (samples[at] as number) * gain;
    }
  }
  return levelled;
}
