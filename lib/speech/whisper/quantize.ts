import { quantizeMatrix } from "@/lib/inference/quantize";
import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";

/** In the stored format, the matrices that the decoder reads for every token are slices of this many outputs. */
const PANEL = 32;
const READ_EVERY_TOKEN = /^decoder\.(?!.*encoder_attn\.[kv]_proj)/;

export const isMatrix = (name: string, shape: number[]) => shape.length > 1 && !name.includes("embed_positions");

/** Turns one tensor of a checkpoint into what we store: matrices and convolutions as int8, the rest as float32. */
export function convertTensor(name: string, shape: number[], values: ArrayLike<number>): [string, StoredTensor][] {
  if (!isMatrix(name, shape)) return [[name, floatTensor(values, shape)]];
  const [outputs = 0, channels = 0, taps = 1] = shape;
  const sliceWidth = READ_EVERY_TOKEN.test(name) ? PANEL : outputs;
  return quantizeMatrix(name, values, { outputs, inputs: channels * taps, taps, sliceWidth });
}
