import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { TimeRange } from "@/lib/transcript/time-range";

const MAX_LAG = 0.15 * SAMPLE_RATE;
/** Speech has little above 2 kHz, so every fourth sample shows the match. */
const STEP = 4;

/**
 * Finds a stretch of the reference in the audio, near `expectedShift` seconds later. Gives how much later than that it
 * is, and how alike the two waves are, from 0 to 1.
 */
export function findStretch(reference: Float32Array, audio: Float32Array, stretch: TimeRange, expectedShift = 0) {
  const [from, to, shift] = [stretch.start, stretch.end, expectedShift].map((time) =>
    Math.round(time * SAMPLE_RATE),
  ) as [number, number, number];
  let best = { late: Number.NaN, likeness: 0 };
  for (let lag = -MAX_LAG; lag <= MAX_LAG; lag++) {
    let both = 0;
    let ours = 0;
    let theirs = 0;
    for (let at = from; at < to; at += STEP) {
      const a = reference[at] ?? 0;
      const b = audio[at + shift + lag] ?? 0;
      both += a * b;
      ours += a * a;
      theirs += b * b;
    }
    const likeness = Math.abs(both) / Math.sqrt(ours * theirs);
    if (likeness > best.likeness) best = { late: lag / SAMPLE_RATE, likeness };
  }
  return best;
}
