import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { discard } from "@/lib/inference/discard";
import type { Backend, Program, Rows } from "@/lib/inference/operators";
import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";

const FFT_SIZE = 400;
const HOP = 160;
/** The samples go in as rows of this many, which divides both of those. */
const ROW = 80;
/** The 200 frequencies that any band has, as cosines and again as sines. */
const HALF = FFT_SIZE / 2;

/** The two matrices that `logMel` needs among its back end's tensors. */
export function melTensors(bands: number): [string, StoredTensor][] {
  const shareOf = melFilters(bands);
  const filters = new Float32Array(2 * HALF * bands).map((_, at) => shareOf(at % bands, Math.floor(at / bands) % HALF));
  return [
    ["fourier.weight", floatTensor(fourierBasis(), [FFT_SIZE, 2 * HALF])],
    ["mel.weight", floatTensor(filters, [2 * HALF, bands])],
  ];
}

const spectrogram: Program<"samples", "logs"> = (ops, { samples }) => {
  const frames = ops.unfold(samples, { taps: FFT_SIZE / ROW, stride: HOP / ROW, padding: 0 });
  return { logs: ops.linear(ops.linear(frames, "fourier", { activation: "square" }), "mel", { activation: "log" }) };
};

/** Whisper's features, [frames, bands], of `samples` followed by silence. A frame is 10 ms. */
export async function logMel(backend: Backend, samples: Float32Array, frames: number): Promise<Rows<Float32Array>> {
  const padded = new Float32Array((frames - 1) * HOP + FFT_SIZE);
  const end = HALF + frames * HOP;
  padded.set(samples.subarray(0, frames * HOP), HALF);
  for (let at = 1; at <= HALF; at++) padded[HALF - at] = padded[HALF + at] as number;
  for (let at = end; at < padded.length; at++) padded[at] = padded[2 * (end - 1) - at] as number;

  const { logs } = await backend.run(spectrogram, { samples: { data: padded, width: ROW } });
  discard(padded);
  const { data } = logs;
  let loudest = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < data.length; at++) if ((data[at] as number) > loudest) loudest = data[at] as number;
  const floor = Math.max(-10, loudest * Math.LOG10E - 8);
  for (let at = 0; at < data.length; at++) data[at] = Math.max(floor, (data[at] as number) * Math.LOG10E) / 4 + 1;
  return logs;
}

/** Under a Hann window. */
function fourierBasis(): Float32Array {
  const cosines = Array.from({ length: FFT_SIZE }, (_, step) => Math.cos((2 * Math.PI * step) / FFT_SIZE));
  const basis = new Float32Array(FFT_SIZE * 2 * HALF);
  for (let sample = 0; sample < FFT_SIZE; sample++) {
    const window = 0.5 - 0.5 * (cosines[sample] as number);
    for (let column = 0; column < 2 * HALF; column++) {
      const step = sample * (column % HALF) + (column < HALF ? 0 : FFT_SIZE / 4);
      basis[sample * 2 * HALF + column] = window * (cosines[step % FFT_SIZE] as number);
    }
  }
  return basis;
}

/** Triangles of equal area on Slaney's mel scale: linear to 1 kHz, logarithmic above. Gives a band's share of a frequency. */
export function melFilters(bands: number): (band: number, bin: number) => number {
  const logStep = Math.log(6.4) / 27;
  const topMel = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / logStep;
  const corners = Array.from({ length: bands + 2 }, (_, index) => {
    const mel = (topMel * index) / (bands + 1);
    return mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(logStep * (mel - 15));
  });
  return (band, bin) => {
    const hertz = (bin * SAMPLE_RATE) / FFT_SIZE;
    const [low, peak, high] = corners.slice(band, band + 3) as [number, number, number];
    return (Math.max(0, Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak))) * 2) / (high - low);
  };
}
