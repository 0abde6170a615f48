import type { SpeechWindow } from "@/lib/audio/speech-window";
import { startPool } from "@/lib/inference/cpu/start-pool";
import type { BackendName } from "@/lib/inference/operators";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { ModelId } from "@/lib/models/catalogue";
import { readModel } from "@/lib/models/model-store";
import type { RecognizeOptions } from "../recognizer";
import type { Habits } from "./habits";
import { Transcription } from "./transcription";
import { TUNING } from "./tuning";
import { Whisper } from "./whisper";

let whisper: Whisper;

const api = {
  /** Once for each worker. */
  async load(id: ModelId, backend: BackendName, threads: number): Promise<void> {
    const [model, pool] = await Promise.all([readModel(id), startPool(threads)]);
    const gpu =
      backend === "webgpu" ? (await import("@/lib/inference/gpu/start-gpu")).startGpu(model.tensors) : undefined;
    whisper = new Whisper(model, TUNING[id], pool, gpu);
  },

  /** Call it for several windows at once, and they are decoded together. */
  transcribe: (window: SpeechWindow, options: RecognizeOptions, habits: Habits) =>
    new Transcription(whisper, options, habits).transcribe(window),
};

export type WhisperWorker = typeof api;
exposeWorker(api);
