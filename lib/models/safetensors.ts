import { z } from "zod";

/** One tensor of a checkpoint, with its place in the file. */
export interface CheckpointEntry {
  name: string;
  dtype: z.output<typeof entrySchema>["dtype"];
  shape: number[];
  start: number;
  end: number;
}

/** Covers the header of every checkpoint; Parakeet's is the longest, at 82 kB. */
export const HEADER_BYTES = 1 << 17;

const entrySchema = z.object({
  dtype: z.enum(["F32", "F16", "I64"]),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** The tensors in the order of their bytes. Format: https://huggingface.co/docs/safetensors */
export function parseHeader(head: Uint8Array): CheckpointEntry[] {
  const dataStart = 8 + Number(new DataView(head.buffer, head.byteOffset).getBigUint64(0, true));
  const { __metadata__, ...tensors } = JSON.parse(new TextDecoder().decode(head.subarray(8, dataStart)));
  return Object.entries(tensors)
    .map(([name, entry]) => {
      const { dtype, shape, data_offsets } = entrySchema.parse(entry);
      const [start, end] = data_offsets;
      return { name: name.replace(/^model\./, ""), dtype, shape, start: dataStart + start, end: dataStart + end };
    })
    .sort((a, b) => a.start - b.start);
}

export function toFloats({ dtype }: CheckpointEntry, bytes: ArrayBuffer): Float32Array<ArrayBuffer> | Float16Array {
  // Batch norms keep a count beside their weights.
  if (dtype === "I64") return Float32Array.from(new BigInt64Array(bytes), Number);
  return dtype === "F32" ? new Float32Array(bytes) : new Float16Array(bytes);
}
