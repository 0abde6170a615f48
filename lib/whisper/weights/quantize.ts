import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";

/** In the stored format, the matrices that the decoder reads for every token are slices of this many outputs. */
const PANEL = 32;
const READ_EVERY_TOKEN = /^decoder\.(?!.*encoder_attn\.[kv]_proj)/;

export const isMatrix = (name: string, shape: number[]) => shape.length > 1 && !name.includes("embed_positions");

/** Turns one tensor of a checkpoint into what we store: matrices and convolutions as int8, the rest as float32. */
export function convertTensor(name: string, shape: number[], values: ArrayLike<number>): [string, StoredTensor][] {
  if (!isMatrix(name, shape)) return [[name, floatTensor(values, shape)]];
  const [outputs = 0, channels = 0, taps = 1] = shape;
  const inputs = channels * taps;
  const width = READ_EVERY_TOKEN.test(name) ? PANEL : outputs;
  const panels = Math.ceil(outputs / width);
  const matrix = new Int8Array(panels * inputs * width);
  const scales = new Float32Array(panels * width);
  for (let output = 0; output < outputs; output++) {
    let largest = 1e-12;
    for (let at = output * inputs; at < (output + 1) * inputs; at++) {
      const size = Math.abs(values[at] as number);
      if (size > largest) largest = size;
    }
    scales[output] = largest / 127;
    const factor = 127 / largest;
    let to = Math.floor(output / width) * inputs * width + (output % width);
    // Tap by tap, which makes a convolution a plain matrix over neighbouring frames laid side by side.
    for (let tap = 0; tap < taps; tap++) {
      for (let at = output * inputs + tap; at < (output + 1) * inputs; at += taps, to += width) {
        // Adding 128.5 and truncating rounds to nearest, several times faster than Math.round.
        matrix[to] = (((values[at] as number) * factor + 128.5) | 0) - 128;
      }
    }
  }
  const stacked = panels > 1;
  return [
    [name, { type: "int8", dims: stacked ? [panels, inputs, width] : [inputs, width], data: new Blob([matrix]) }],
    [`${name}.scale`, floatTensor(scales, stacked ? [panels, 1, width] : [width])],
  ];
}
