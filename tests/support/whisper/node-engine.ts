import { openAsBlob } from "node:fs";
import { readFile } from "node:fs/promises";
import { InferenceSession } from "onnxruntime-node";
import type { Backend } from "@/lib/whisper/backend";
import { MODELS, type ModelId } from "@/lib/whisper/catalogue";
import type { StoredTensor } from "@/lib/whisper/graphs/graph";
import { assembleModel, WEIGHTS_FILE, type WhisperModel } from "@/lib/whisper/model";
import { arrange, convertTensor, floatTensor, isMatrix } from "@/lib/whisper/weights/quantize";
import { HEADER_BYTES, parseHeader } from "@/lib/whisper/weights/safetensors";
import { cachedHubFile } from "@/scripts/lib/model-mirror";

/** The extension's graphs on the native runtime, which gives the same sums several times sooner. */
export function nodeBackend(Layers: Backend["Layers"], { loops = true, threads = 0 } = {}): Backend {
  return {
    Layers,
    loops,
    async compile(graph) {
      const { model, externalData } = graph.serialize();
      const read = async ({ path, data }: { path: string; data: Blob }) => ({
        path,
        data: new Uint8Array(await data.arrayBuffer()),
      });
      return InferenceSession.create(model, {
        externalData: await Promise.all(externalData.map(read)),
        graphOptimizationLevel: "disabled",
        intraOpNumThreads: threads,
        logSeverityLevel: 3,
        // Without it, processors that lack VNNI saturate in int8 sums, which WebAssembly never does.
        extra: { session: { x64quantprecision: "1" } },
      });
    },
  };
}

/** A model from OpenAI's float32 checkpoint: quantised as the extension stores it, or left in float32. */
export async function readCheckpoint(id: ModelId, precision: "int8" | "float32"): Promise<WhisperModel> {
  const path = (file: string) => cachedHubFile(`/${MODELS[id].repository}/resolve/${MODELS[id].revision}/${file}`);
  const file = await openAsBlob(await path(WEIGHTS_FILE));
  const tensors: [string, StoredTensor][] = [];
  for (const { name, shape, start, end } of parseHeader(
    new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer()),
  )) {
    const values = new Float32Array(await file.slice(start, end).arrayBuffer());
    if (precision === "int8" || !isMatrix(name, shape)) {
      tensors.push(...convertTensor(name, shape, values));
      continue;
    }
    const matrix = new Float32Array(values.length);
    arrange(shape, (to, from) => {
      matrix[to] = values[from] as number;
    });
    tensors.push([name, floatTensor(matrix, [values.length / (shape[0] as number), shape[0] as number])]);
  }
  return assembleModel(async (name) => readFile(await path(name), "utf8"), new Map(tensors));
}
