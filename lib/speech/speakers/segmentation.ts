import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { TimeRange } from "@/lib/transcript/time-range";

/** What the segmentation model was trained on. */
export const EXCERPT_SECONDS = 10;
/** The model's frames, in samples: the step, and where the first one's step begins. */
const HOP = 270;
const OFFSET = 360;
/** Which of an excerpt's three voices speak, for each of a frame's scores. */
export const CLASSES = [[], [0], [1], [2], [0, 1], [0, 2], [1, 2]] as const;

/** One voice has the floor, in seconds of the excerpt. */
export interface Run extends TimeRange {
  /** Means nothing in another excerpt. */
  voice: number;
  /** Nobody else speaks. */
  alone: boolean;
}

/** Reads the model's scores. Where two speak at once, the floor stays with the one who had it. */
export function toRuns(scores: Float32Array): Run[] {
  const frames = Array.from({ length: scores.length / CLASSES.length }, (_, frame): readonly number[] => {
    const row = scores.subarray(frame * CLASSES.length, (frame + 1) * CLASSES.length);
    return CLASSES[row.indexOf(Math.max(...row))] ?? [];
  });
  const timeOf = (frame: number) => (OFFSET + frame * HOP) / SAMPLE_RATE;
  const runs: Run[] = [];
  for (const [frame, voices] of frames.entries()) {
    if (voices.length === 0) continue;
    const last = runs.at(-1);
    const alone = voices.length === 1;
    const nextAlone = () =>
      frames.slice(frame).find(([one, other]) => other === undefined && voices.includes(one ?? -1));
    const voice = last && voices.includes(last.voice) ? last.voice : ((nextAlone() ?? voices)[0] as number);
    if (last?.voice === voice && last.alone === alone && last.end === timeOf(frame)) last.end = timeOf(frame + 1);
    else runs.push({ start: timeOf(frame), end: timeOf(frame + 1), voice, alone });
  }
  return runs;
}
