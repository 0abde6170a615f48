import type { StoredTensor } from "../graphs/graph";

/** Rows handled together, so that the transposed writes stay in the processor's cache. */
const BAND = 64;

/** Turns one tensor of a checkpoint into what we store: matrices and convolutions as int8, the rest as float32. */
export function convertTensor(name: string, shape: number[], values: ArrayLike<number>): [string, StoredTensor][] {
  if (!isMatrix(name, shape)) return [[name, floatTensor(values, shape)]];
  const [outputs = 0] = shape;
  const inputs = values.length / outputs;
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    let largest = 1e-12;
    for (let at = output * inputs; at < (output + 1) * inputs; at++) {
      const size = Math.abs(values[at] as number);
      if (size > largest) largest = size;
    }
    scales[output] = largest / 127;
  }
  const matrix = new Int8Array(values.length);
  // Adding 128.5 and truncating rounds to nearest, several times faster than Math.round.
  arrange(shape, (to, from, output) => {
    matrix[to] = (((values[from] as number) / (scales[output] as number) + 128.5) | 0) - 128;
  });
  return [
    [name, { type: "int8", dims: [inputs, outputs], data: new Blob([matrix]) }],
    [`${name}.scale`, floatTensor(scales, [outputs])],
  ];
}

export function isMatrix(name: string, shape: number[]): boolean {
  return shape.length > 1 && !name.includes("embed_positions");
}

export function floatTensor(values: ArrayLike<number>, dims: number[]): StoredTensor {
  return { type: "float32", dims, data: new Blob([new Float32Array(values)]) };
}

/**
 * Visits the move from [outputs, channels, taps] to [taps * channels, outputs]. A convolution thereby becomes a plain
 * matrix over neighbouring frames laid side by side.
 */
export function arrange(shape: number[], move: (to: number, from: number, output: number) => void): void {
  const [outputs = 0, channels = 0, taps = 1] = shape;
  for (let band = 0; band < outputs; band += BAND) {
    const bandEnd = Math.min(band + BAND, outputs);
    for (let tap = 0; tap < taps; tap++) {
      for (let channel = 0; channel < channels; channel++) {
        const row = (tap * channels + channel) * outputs;
        for (let output = band; output < bandEnd; output++) {
          move(row + output, (output * channels + channel) * taps + tap, output);
        }
      }
    }
  }
}
