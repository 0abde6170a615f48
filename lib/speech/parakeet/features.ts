import type { Backend, Rows } from "@/lib/inference/operators";
import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";
import { FRAME_SIZE, HOP, melTensors, SAMPLE_ROW, spectrogram } from "../spectrogram";

/** This share of each sample is taken off the next, which lifts the high frequencies. */
const EMPHASIS = 0.97;
const LEAST_POWER = 2 ** -24;

/** What `featuresOf` needs among its back end's tensors. */
export function featureTensors(bands: number): [string, StoredTensor][] {
  return [
    ...melTensors({ bands, fourierSize: 512, hannPeriod: FRAME_SIZE - 1 }),
    ["mel.bias", floatTensor(new Float32Array(bands).fill(LEAST_POWER), [bands])],
  ];
}

/** Parakeet's features, [frames, bands]. A frame is 10 ms, and each band has a mean of 0 and a deviation of 1. */
export async function featuresOf(backend: Backend, samples: Float32Array): Promise<Rows<Float32Array>> {
  const frames = Math.max(2, Math.floor(samples.length / HOP));
  const padded = new Float32Array((frames - 1) * HOP + FRAME_SIZE);
  const count = Math.min(samples.length, padded.length - FRAME_SIZE / 2);
  for (let at = 0, before = 0; at < count; before = samples[at++] as number) {
    padded[FRAME_SIZE / 2 + at] = (samples[at] as number) - EMPHASIS * before;
  }

  const { logs } = await backend.run(spectrogram, { samples: { data: padded, width: SAMPLE_ROW } });
  const { data, width } = logs;
  for (let band = 0; band < width; band++) {
    let sum = 0;
    for (let at = band; at < data.length; at += width) sum += data[at] as number;
    const mean = sum / frames;
    let squares = 0;
    for (let at = band; at < data.length; at += width) squares += ((data[at] as number) - mean) ** 2;
    const deviation = Math.sqrt(squares / (frames - 1)) + 1e-5;
    for (let at = band; at < data.length; at += width) data[at] = ((data[at] as number) - mean) / deviation;
  }
  return logs;
}
