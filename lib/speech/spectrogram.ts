import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { Program } from "@/lib/inference/operators";
import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";

/** A frame has this many samples, and the next starts `HOP` later. */
export const FRAME_SIZE = 400;
export const HOP = 160;
/** The samples go in as rows of this many, which divides both of those. */
export const SAMPLE_ROW = 80;

export interface MelShape {
  bands: number;
  /** At least `FRAME_SIZE`. A frame is filled up with zeros. */
  fourierSize: number;
  /** In samples, of the Hann window over a frame. */
  hannPeriod: number;
}

/** The two matrices that `spectrogram` needs among its back end's tensors. */
export function melTensors(shape: MelShape): [string, StoredTensor][] {
  const { bands, fourierSize } = shape;
  const shareOf = melFilters(bands, fourierSize);
  const filters = new Float32Array(fourierSize * bands).map((_, at) =>
    shareOf(at % bands, Math.floor(at / bands) % (fourierSize / 2)),
  );
  return [
    ["fourier.weight", floatTensor(fourierBasis(shape), [FRAME_SIZE, fourierSize])],
    ["mel.weight", floatTensor(filters, [fourierSize, bands])],
  ];
}

/** The natural logarithm of each frame's power in each band. */
export const spectrogram: Program<"samples", "logs"> = (ops, { samples }) => {
  const frames = ops.unfold(samples, { taps: FRAME_SIZE / SAMPLE_ROW, stride: HOP / SAMPLE_ROW, padding: 0 });
  return { logs: ops.linear(ops.linear(frames, "fourier", { activation: "square" }), "mel", { activation: "log" }) };
};

/** The frequencies that any band has, as cosines and again as sines. */
function fourierBasis({ fourierSize: size, hannPeriod }: MelShape): Float32Array {
  const cosines = Array.from({ length: size }, (_, step) => Math.cos((2 * Math.PI * step) / size));
  const basis = new Float32Array(FRAME_SIZE * size);
  for (let sample = 0; sample < FRAME_SIZE; sample++) {
    const window = 0.5 - 0.5 * Math.cos((2 * Math.PI * sample) / hannPeriod);
    for (let column = 0; column < size; column++) {
      const step = sample * (column % (size / 2)) + (column < size / 2 ? 0 : size / 4);
      basis[sample * size + column] = window * (cosines[step % size] as number);
    }
  }
  return basis;
}

/** Triangles of equal area on Slaney's mel scale: linear to 1 kHz, logarithmic above. Gives a band's share of a frequency. */
export function melFilters(bands: number, fourierSize = FRAME_SIZE): (band: number, bin: number) => number {
  const logStep = Math.log(6.4) / 27;
  const topMel = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / logStep;
  const corners = Array.from({ length: bands + 2 }, (_, index) => {
    const mel = (topMel * index) / (bands + 1);
    return mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(logStep * (mel - 15));
  });
  return (band, bin) => {
    const hertz = (bin * SAMPLE_RATE) / fourierSize;
    const [low, peak, high] = corners.slice(band, band + 3) as [number, number, number];
    return (Math.max(0, Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak))) * 2) / (high - low);
  };
}
