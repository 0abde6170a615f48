import { discard } from "@/lib/inference/discard";
import type { Backend, Rows } from "@/lib/inference/operators";
import { FRAME_SIZE, HOP, melTensors, SAMPLE_ROW, spectrogram } from "../spectrogram";

const HALF = FRAME_SIZE / 2;

/** What `logMel` needs among its back end's tensors. */
export const logMelTensors = (bands: number) => melTensors({ bands, fourierSize: FRAME_SIZE, hannPeriod: FRAME_SIZE });

/** Whisper's features, [frames, bands], of `samples` followed by silence. A frame is 10 ms. */
export async function logMel(backend: Backend, samples: Float32Array, frames: number): Promise<Rows<Float32Array>> {
  const padded = new Float32Array((frames - 1) * HOP + FRAME_SIZE);
  const end = HALF + frames * HOP;
  padded.set(samples.subarray(0, frames * HOP), HALF);
  for (let at = 1; at <= HALF; at++) padded[HALF - at] = padded[HALF + at] as number;
  for (let at = end; at < padded.length; at++) padded[at] = padded[2 * (end - 1) - at] as number;

  const { logs } = await backend.run(spectrogram, { samples: { data: padded, width: SAMPLE_ROW } });
  discard(padded);
  const { data } = logs;
  let loudest = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < data.length; at++) if ((data[at] as number) > loudest) loudest = data[at] as number;
  const floor = Math.max(-10, loudest * Math.LOG10E - 8);
  for (let at = 0; at < data.length; at++) data[at] = Math.max(floor, (data[at] as number) * Math.LOG10E) / 4 + 1;
  return logs;
}
