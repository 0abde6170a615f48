import { tensorOf, type WhisperModel } from "../model";
import { floatTensor } from "./quantize";

export const BLOCK = 32;
export const BLOCK_ZERO = 128;

/** The same numbers as `MatMulNBits` wants them: unsigned, [outputs, blocks, 32], with a scale for each block. */
export async function toGpuBlocks(model: WhisperModel): Promise<WhisperModel> {
  const tensors = new Map(model.tensors);
  for (const [name, { type, dims, data }] of model.tensors) {
    if (type !== "int8") continue;
    const [inputs, width] = dims.slice(-2) as [number, number];
    const matrix = new Int8Array(await data.arrayBuffer());
    const scales = new Float32Array(await tensorOf(model, `${name}.scale`).data.arrayBuffer());
    const blocks = Math.ceil(inputs / BLOCK);
    const bytes = new Uint8Array(scales.length * blocks * BLOCK).fill(BLOCK_ZERO);
    const blockScales = new Float32Array(scales.length * blocks);
    scales.forEach((scale, output) => {
      blockScales.fill(scale, output * blocks, (output + 1) * blocks);
      const from = Math.floor(output / width) * inputs * width + (output % width);
      const to = output * blocks * BLOCK;
      for (let input = 0; input < inputs; input++)
        bytes[to + input] = (matrix[from + input * width] as number) + BLOCK_ZERO;
    });
    tensors.set(name, { type: "uint8", dims: [scales.length, blocks, BLOCK], data: new Blob([bytes]) });
    tensors.set(`${name}.scale`, floatTensor(blockScales, [scales.length, blocks]));
  }
  return { ...model, tensors };
}
