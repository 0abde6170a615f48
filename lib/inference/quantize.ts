import { floatTensor, type StoredTensor } from "./stored-tensor";

/** Of a matrix as checkpoints have it: all the weights of one output, and then those of the next. */
export interface MatrixLayout {
  outputs: number;
  inputs: number;
  /** How many outputs a stored slice has. The last slice is filled up with zeros. */
  sliceWidth: number;
  /**
   * An output's weights are [channels, taps], and are stored tap by tap. That makes a convolution a plain matrix over
   * neighbouring frames laid side by side.
   */
  taps?: number;
}

/** Turns a matrix into the tensors that a back end reads. */
export type StoreMatrix = (name: string, values: ArrayLike<number>, layout: MatrixLayout) => [string, StoredTensor][];

function dimsOf({ outputs, inputs, sliceWidth }: MatrixLayout): number[] {
  return outputs > sliceWidth ? [Math.ceil(outputs / sliceWidth), inputs, sliceWidth] : [inputs, sliceWidth];
}

const paddedOutputs = ({ outputs, sliceWidth }: MatrixLayout) => Math.ceil(outputs / sliceWidth) * sliceWidth;

const columnStart = (output: number, { inputs, sliceWidth }: MatrixLayout) =>
  Math.floor(output / sliceWidth) * inputs * sliceWidth + (output % sliceWidth);

/** As int8, with a scale for each output. */
export const quantizeMatrix: StoreMatrix = (name, values, layout) => {
  const { outputs, inputs, sliceWidth, taps = 1 } = layout;
  const matrix = new Int8Array(paddedOutputs(layout) * inputs);
  const scales = new Float32Array(paddedOutputs(layout));
  for (let output = 0; output < outputs; output++) {
    let largest = 1e-12;
    for (let at = output * inputs; at < (output + 1) * inputs; at++) {
      const size = Math.abs(values[at] as number);
      if (size > largest) largest = size;
    }
    scales[output] = largest / 127;
    const factor = 127 / largest;
    let to = columnStart(output, layout);
    for (let tap = 0; tap < taps; tap++) {
      for (let at = output * inputs + tap; at < (output + 1) * inputs; at += taps, to += sliceWidth) {
        // Adding 128.5 and truncating rounds to nearest, several times faster than Math.round.
        matrix[to] = (((values[at] as number) * factor + 128.5) | 0) - 128;
      }
    }
  }
  const dims = dimsOf(layout);
  return [
    [name, { type: "int8", dims, data: new Blob([matrix]) }],
    [`${name}.scale`, floatTensor(scales, dims.length > 2 ? dims.with(1, 1) : [sliceWidth])],
  ];
};

/** Unrounded, to measure what quantising costs. */
export const floatMatrix: StoreMatrix = (name, values, layout) => {
  const { outputs, inputs, sliceWidth, taps = 1 } = layout;
  const matrix = new Float32Array(paddedOutputs(layout) * inputs);
  for (let output = 0; output < outputs; output++) {
    let to = columnStart(output, layout);
    for (let tap = 0; tap < taps; tap++) {
      for (let at = output * inputs + tap; at < (output + 1) * inputs; at += taps, to += sliceWidth) {
        matrix[to] = values[at] as number;
      }
    }
  }
  return [[name, floatTensor(matrix, dimsOf(layout))]];
};
