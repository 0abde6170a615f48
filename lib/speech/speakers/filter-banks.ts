import FFT from "fft.js";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";

export const BANDS = 80;
const FRAME = 400;
const HOP = 160;
const FFT_SIZE = 512;
const LOWEST_HERTZ = 20;
const PRE_EMPHASIS = 0.97;
const LEAST_ENERGY = 2 ** -23;

const toMel = (hertz: number) => Math.log(1 + hertz / 700);
const WINDOW = Float64Array.from({ length: FRAME }, (_, at) => Math.sin((Math.PI * at) / (FRAME - 1)) ** 1.7);
/** Where each frequency lies among the bands: band N peaks at N + 1, and reaches to its neighbours' peaks. */
const PLACES = Float64Array.from({ length: FFT_SIZE / 2 }, (_, bin) => {
  const above = (hertz: number) => toMel(hertz) - toMel(LOWEST_HERTZ);
  return ((BANDS + 1) * above((bin * SAMPLE_RATE) / FFT_SIZE)) / above(SAMPLE_RATE / 2);
});
const fft = new FFT(FFT_SIZE);

/** Kaldi's filter banks, [frames, BANDS], less each band's mean. A frame is 10 ms. */
export function filterBanks(samples: Float32Array): Float32Array {
  const frames = Math.max(0, Math.floor((samples.length - FRAME) / HOP) + 1);
  const banks = new Float32Array(frames * BANDS);
  const [input, spectrum] = [new Float64Array(FFT_SIZE), new Float64Array(2 * FFT_SIZE)];
  const [energies, sums] = [new Float64Array(BANDS + 2), new Float64Array(BANDS)];
  for (let frame = 0; frame < frames; frame++) {
    const part = samples.subarray(frame * HOP, frame * HOP + FRAME);
    let mean = 0;
    for (let at = 0; at < FRAME; at++) mean += (part[at] as number) / FRAME;
    for (let at = 0; at < FRAME; at++) {
      const emphasised = (part[at] as number) - mean - PRE_EMPHASIS * ((part[at && at - 1] as number) - mean);
      input[at] = emphasised * (WINDOW[at] as number);
    }
    fft.realTransform(spectrum, input);
    energies.fill(0);
    for (let bin = 1; bin < FFT_SIZE / 2; bin++) {
      const power = (spectrum[2 * bin] as number) ** 2 + (spectrum[2 * bin + 1] as number) ** 2;
      const place = PLACES[bin] as number;
      const below = Math.floor(place);
      (energies[below] as number) += power * (below + 1 - place);
      (energies[below + 1] as number) += power * (place - below);
    }
    for (let band = 0; band < BANDS; band++) {
      const level = Math.log(Math.max(LEAST_ENERGY, energies[band + 1] as number));
      banks[frame * BANDS + band] = level;
      (sums[band] as number) += level;
    }
  }
  for (let at = 0; at < banks.length; at++) (banks[at] as number) -= (sums[at % BANDS] as number) / frames;
  return banks;
}
