import { toTicks } from "@/lib/timeline/snapshot";
import { valueAt } from "../page/curve";
import { MIX_RATE, type Part } from "./stems";

/** Long enough to take the click out of a cut, and too short to hear as a dip. */
const FADE_SECONDS = 0.005;

/** Keyframes are read this many frames apart, with a straight line between. */
const STEP = 64;

/** OpenCut's limits. */
const [MIN_DECIBELS, MAX_DECIBELS] = [-60, 20];

function volumeAt({ volume, decibels, rate }: Part, frame: number): number {
  const level = (volume && valueAt(volume, toTicks(frame / MIX_RATE / rate))) ?? decibels;
  return 10 ** (Math.min(MAX_DECIBELS, Math.max(MIN_DECIBELS, level)) / 20);
}

/** Applies a part's volume, keyframes and fades, in place, to samples that begin `offset` frames into it. */
export function applyGain(samples: Float32Array, part: Part, offset: number): void {
  const fadeFrames = FADE_SECONDS * MIX_RATE * part.rate;
  for (let first = 0; first < samples.length; first += STEP) {
    const from = volumeAt(part, offset + first);
    const slope = (volumeAt(part, offset + first + STEP) - from) / STEP;
    for (let index = first; index < Math.min(first + STEP, samples.length); index++) {
      const frame = offset + index;
      const fade = Math.min(
        1,
        part.fadeIn ? frame / fadeFrames : 1,
        part.fadeOut ? (part.frames - frame) / fadeFrames : 1,
      );
      samples[index] = (samples[index] ?? 0) * (from + slope * (index - first)) * fade;
    }
  }
}
