import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { totalLength } from "@/lib/transcript/ranges";
import { dot } from "@/lib/transcript/voice-print";
import type { Run } from "./segmentation";

/** Seconds of speech. The longest is under the shortest turn that has to be found. */
const PIECE = { shortest: 0.7, longest: 2 };
const STEP = 0.02;
/** How long a moment is, for judging how quiet it is. */
const MOMENT = 0.1;

export const aloneIn = (runs: readonly Run[]): Run[] => runs.filter(({ alone }) => alone);

const within = (runs: readonly Run[], from: number, to: number) =>
  runs
    .map((run) => ({ ...run, start: Math.max(run.start, from), end: Math.min(run.end, to) }))
    .filter(({ start, end }) => end > start);

/**
 * Divides a voice's runs at their pauses and quietest moments. The segmentation misses about one change of speaker in
 * four where no pause is left, and the voice model blurs two people whom it hears together, so it hears short pieces.
 */
export function toPieces(runs: Run[], samples: Float32Array): Run[][] {
  const alone = aloneIn(runs);
  const length = totalLength(alone);
  if (length <= PIECE.longest) return [runs];
  let best = { time: 0, energy: Number.POSITIVE_INFINITY };
  let before = 0;
  const consider = (time: number, passed: number, energyOf: () => number) => {
    const energy = Math.min(passed, length - passed) < PIECE.shortest ? Number.POSITIVE_INFINITY : energyOf();
    if (energy < best.energy) best = { time, energy };
  };
  for (const [index, { start, end }] of alone.entries()) {
    for (let time = start + STEP; time < end; time += STEP) {
      consider(time, before + time - start, () => {
        const moment = samples.subarray((time - MOMENT / 2) * SAMPLE_RATE, (time + MOMENT / 2) * SAMPLE_RATE);
        return dot(moment, moment);
      });
    }
    before += end - start;
    // A pause beats any quiet moment, and a longer pause a shorter one.
    consider(end, before, () => end - (alone[index + 1]?.start ?? end));
  }
  if (best.energy === Number.POSITIVE_INFINITY) return [runs];
  const halves = [within(runs, 0, best.time), within(runs, best.time, Number.POSITIVE_INFINITY)];
  return halves.flatMap((half) => toPieces(half, samples));
}
