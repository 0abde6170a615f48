import type { SpeechWindow } from "@/lib/audio/speech-window";
import { startPool } from "@/lib/inference/cpu/start-pool";
import { discard } from "@/lib/inference/discard";
import type { BackendName } from "@/lib/inference/operators";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { ModelChoice } from "@/lib/models/catalogue";
import { isModelStored, readStoredModel } from "@/lib/models/model-store";
import { Models } from "./models";
import type { RecognizeOptions } from "./recognizer";
import { Transcriber } from "./transcriber";
import type { WindowHistory } from "./window-order";

let transcriber: Transcriber;

const api = {
  /** Once for each worker. */
  async load(choice: ModelChoice, backend: BackendName, threads: number): Promise<void> {
    const startGpu = backend === "webgpu" ? (await import("@/lib/inference/gpu/start-gpu")).startGpu : undefined;
    const models = new Models({ has: isModelStored, read: readStoredModel }, await startPool(threads), startGpu);
    transcriber = new Transcriber(choice, models);
    await transcriber.load();
  },

  /** Call it for several windows at once, and they may be decoded together. */
  transcribe: (window: SpeechWindow, options: RecognizeOptions, history: WindowHistory) =>
    transcriber.transcribe(window, options, history).finally(() => discard(window.samples)),

  findLanguage: (windows: SpeechWindow[]) => transcriber.findLanguage(windows),
};

export type SpeechWorker = typeof api;
exposeWorker(api);
