import { env } from "onnxruntime-web/jspi";
import type { SpeechWindow } from "@/lib/audio/speech-window";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { BackendName } from "./backend";
import { BACKENDS } from "./backends";
import type { ModelId } from "./catalogue";
import { readModel } from "./model-store";
import type { RecognizeOptions } from "./recognizer";
import { setUpRuntime } from "./runtime";
import { Transcription } from "./transcription";
import { TUNING } from "./tuning";
import { Whisper } from "./whisper";

let whisper: Whisper;

const api = {
  /** Once for each worker: a session that fails spoils every later one. */
  async load(id: ModelId, backend: BackendName, threads: number): Promise<void> {
    setUpRuntime(threads);
    whisper = await Whisper.create(await readModel(id), BACKENDS[backend], TUNING[id]);
    // Runs on a lost device may hang or return zeros. Closing makes the worker's calls fail instead.
    if (backend === "webgpu") void (await env.webgpu.device).lost.then(() => close());
  },

  /** `language` is the one that the last call returned. */
  async transcribe(windows: SpeechWindow[], options: RecognizeOptions, language?: string) {
    const transcription = new Transcription(whisper, options, language);
    return { results: await transcription.transcribe(windows), language: transcription.language };
  },
};

export type WhisperWorker = typeof api;
exposeWorker(api);
