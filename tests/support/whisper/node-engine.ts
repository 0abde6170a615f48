import { openAsBlob } from "node:fs";
import { readFile } from "node:fs/promises";
import { Float16Array } from "@petamoriken/float16";
import { InferenceSession } from "onnxruntime-node";
import { cutWindows } from "@/lib/audio/windows";
import { MODELS, type ModelId } from "@/lib/models/catalogue";
import { HEADER_BYTES, parseHeader } from "@/lib/models/safetensors";
import type { Word } from "@/lib/transcript/word";
import type { Backend } from "@/lib/whisper/backend";
import { inBatches } from "@/lib/whisper/batches";
import type { StoredTensor } from "@/lib/whisper/graphs/graph";
import { assembleModel, WEIGHTS_FILE, type WhisperModel } from "@/lib/whisper/model";
import type { RecognizeOptions } from "@/lib/whisper/recognizer";
import { Transcription } from "@/lib/whisper/transcription";
import { convertTensor, floatTensor, isMatrix } from "@/lib/whisper/weights/quantize";
import type { Whisper } from "@/lib/whisper/whisper";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { asChunks } from "./read-audio";

/** The extension's graphs on the native runtime, which gives the same sums several times sooner. */
export function nodeBackend(Layers: Backend["Layers"], { loops = true, threads = 1 } = {}): Backend {
  return {
    Layers,
    loops,
    async compile(graph) {
      const { model, externalData } = await graph.serialize();
      return InferenceSession.create(model, {
        externalData,
        graphOptimizationLevel: "disabled",
        intraOpNumThreads: threads,
        logSeverityLevel: 3,
        // Without it, processors that lack VNNI saturate in int8 sums, which WebAssembly never does.
        extra: { session: { x64quantprecision: "1" } },
      });
    },
  };
}

/** The value of each 16-bit float, which Node 20 cannot read by itself. */
const HALVES = Float32Array.from(new Float16Array(Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits).buffer));

/** A model from OpenAI's checkpoint: quantised as the extension stores it, or left in float32. */
export async function readCheckpoint(id: ModelId, precision: "int8" | "float32"): Promise<WhisperModel> {
  const path = (file: string) => cachedHubFile(`/${MODELS[id].repository}/resolve/${MODELS[id].revision}/${file}`);
  const file = await openAsBlob(await path(WEIGHTS_FILE));
  const tensors: [string, StoredTensor][] = [];
  for (const { name, dtype, shape, start, end } of parseHeader(
    new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer()),
  )) {
    const bytes = await file.slice(start, end).arrayBuffer();
    const values =
      dtype === "F16" ? new Float32Array(new Uint16Array(bytes)).map((bits) => HALVES[bits]) : new Float32Array(bytes);
    if (precision === "int8" || !isMatrix(name, shape)) {
      tensors.push(...convertTensor(name, shape, values));
      continue;
    }
    const [outputs, channels, taps = 1] = shape;
    const matrix = new Float32Array(values.length);
    for (let output = 0, at = 0; output < outputs; output++) {
      for (let channel = 0; channel < channels; channel++) {
        for (let tap = 0; tap < taps; tap++) matrix[(tap * channels + channel) * outputs + output] = values[at++];
      }
    }
    tensors.push([name, floatTensor(matrix, [taps * channels, outputs])]);
  }
  return assembleModel(async (name) => readFile(await path(name), "utf8"), new Map(tensors));
}

/** What a job does with a recording, without the workers around it. */
export async function transcribeSamples(
  whisper: Whisper,
  samples: Float32Array,
  options: Partial<RecognizeOptions> = {},
): Promise<Word[]> {
  const transcription = new Transcription(whisper, { translate: false, terms: [], ...options });
  const words: Word[] = [];
  for await (const batch of inBatches(cutWindows(asChunks(samples)), 8)) {
    words.push(...(await transcription.transcribe(batch)).flatMap((result) => result.words));
  }
  return words;
}
