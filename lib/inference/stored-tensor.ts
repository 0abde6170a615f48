/** A tensor of a model. Its bytes stay on disk until a back end reads them. */
export interface StoredTensor {
  type: "float32" | "int8" | "uint8";
  dims: number[];
  data: Blob;
}

/**
 * By the checkpoint's names. A matrix is [inputs, outputs], or [slices, inputs, outputs of a slice]. One of int8 has
 * "<name>.scale" beside it, with a float for each output.
 */
export type StoredTensors = ReadonlyMap<string, StoredTensor>;

export function tensorOf(tensors: StoredTensors, name: string): StoredTensor {
  const tensor = tensors.get(name);
  if (!tensor) throw new Error(`The stored model lacks ${name}. Delete it in the settings and download it again.`);
  return tensor;
}

export function floatTensor(values: ArrayLike<number>, dims: number[]): StoredTensor {
  return { type: "float32", dims, data: new Blob([new Float32Array(values)]) };
}

export function matrixShape({ dims }: StoredTensor): { inputs: number; outputs: number; sliceWidth: number } {
  const [inputs = 0, sliceWidth = 0] = dims.slice(-2);
  return { inputs, outputs: sliceWidth * (dims.at(-3) ?? 1), sliceWidth };
}
