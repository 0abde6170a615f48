import { floatMatrix, type StoreMatrix } from "@/lib/inference/quantize";
import type { StoredTensor } from "@/lib/inference/stored-tensor";
import { HEADER_BYTES, parseHeader, toFloats } from "@/lib/models/safetensors";
import { convertTensor } from "@/lib/speech/parakeet/quantize";
import type { Precision } from "../whisper/checkpoint";

/** In one slice, which is how both back ends take floats. */
export const asFloats: StoreMatrix = (name, values, layout) =>
  floatMatrix(name, values, { ...layout, sliceWidth: Math.ceil(layout.outputs / 16) * 16 });

/** From NVIDIA's checkpoint: quantised as the extension stores them, or left in float32. */
export async function readParakeetTensors(precision: Precision, read: (start: number, end: number) => Promise<Blob>) {
  const tensors: [string, StoredTensor][] = [];
  for (const entry of parseHeader(new Uint8Array(await (await read(0, HEADER_BYTES)).arrayBuffer()))) {
    const values = toFloats(entry, await (await read(entry.start, entry.end)).arrayBuffer());
    tensors.push(...convertTensor(entry.name, entry.shape, values, precision === "int8" ? undefined : asFloats));
  }
  return new Map(tensors);
}
