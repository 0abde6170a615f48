import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";
import { MODELS, type ModelId } from "@/lib/models/catalogue";
import { HEADER_BYTES, parseHeader, toFloats } from "@/lib/models/safetensors";
import { assembleModel, WEIGHTS_FILE, type WhisperModel } from "@/lib/speech/whisper/model";
import { convertTensor, isMatrix } from "@/lib/speech/whisper/quantize";

export type Precision = "int8" | "float32";

export const hubPath = (id: ModelId, file: string) =>
  `/${MODELS[id].repository}/resolve/${MODELS[id].revision}/${file}`;

/** A model from OpenAI's checkpoint: quantised as the extension stores it, or left in float32. */
export async function readCheckpoint(
  id: ModelId,
  precision: Precision,
  open: (path: string) => Promise<Blob>,
): Promise<WhisperModel> {
  const file = await open(hubPath(id, WEIGHTS_FILE));
  const tensors: [string, StoredTensor][] = [];
  for (const entry of parseHeader(new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer()))) {
    const { name, shape, start, end } = entry;
    const values = toFloats(entry, await file.slice(start, end).arrayBuffer());
    if (precision === "int8" || !isMatrix(name, shape)) {
      tensors.push(...convertTensor(name, shape, values));
      continue;
    }
    const [outputs, channels, taps = 1] = shape;
    const width = Math.ceil(outputs / 16) * 16;
    const matrix = new Float32Array(taps * channels * width);
    for (let output = 0, at = 0; output < outputs; output++) {
      for (let channel = 0; channel < channels; channel++) {
        for (let tap = 0; tap < taps; tap++) matrix[(tap * channels + channel) * width + output] = values[at++];
      }
    }
    tensors.push([name, floatTensor(matrix, [taps * channels, width])]);
  }
  return assembleModel(async (name) => (await open(hubPath(id, name))).text(), new Map(tensors));
}
