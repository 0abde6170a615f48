import { floatTensor, matrixShape, type StoredTensor } from "../stored-tensor";

export const BLOCK = 32;
const BLOCK_ZERO = 128;

/** An int8 matrix as `MatMulNBits` wants it: unsigned, [outputs, blocks, 32], with a scale for each block. */
export async function toBlocks(
  stored: StoredTensor,
  storedScales: StoredTensor,
): Promise<[StoredTensor, StoredTensor]> {
  const { inputs, outputs, sliceWidth } = matrixShape(stored);
  const matrix = new Int8Array(await stored.data.arrayBuffer());
  const scales = new Float32Array(await storedScales.data.arrayBuffer());
  const blocks = Math.ceil(inputs / BLOCK);
  const bytes = new Uint8Array(outputs * blocks * BLOCK).fill(BLOCK_ZERO);
  const blockScales = new Float32Array(outputs * blocks);
  scales.forEach((scale, output) => {
    blockScales.fill(scale, output * blocks, (output + 1) * blocks);
    const from = Math.floor(output / sliceWidth) * inputs * sliceWidth + (output % sliceWidth);
    const to = output * blocks * BLOCK;
    for (let input = 0; input < inputs; input++) {
      bytes[to + input] = (matrix[from + input * sliceWidth] as number) + BLOCK_ZERO;
    }
  });
  return [
    { type: "uint8", dims: [outputs, blocks, BLOCK], data: new Blob([bytes]) },
    floatTensor(blockScales, [outputs, blocks]),
  ];
}
