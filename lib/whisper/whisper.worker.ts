import { env } from "onnxruntime-web/jspi";
import type { SpeechWindow } from "@/lib/audio/speech-window";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { ModelId } from "@/lib/models/catalogue";
import { readModel } from "@/lib/models/model-store";
import type { BackendName } from "./backend";
import { BACKENDS } from "./backends";
import type { RecognizeOptions } from "./recognizer";
import { setUpRuntime } from "./runtime";
import { type Habits, Transcription } from "./transcription";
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

  /** `habits` are those that the last call returned. */
  async transcribe(windows: SpeechWindow[], options: RecognizeOptions, habits?: Habits) {
    const transcription = new Transcription(whisper, options, habits);
    return { results: await transcription.transcribe(windows), habits: transcription.habits };
  },
};

export type WhisperWorker = typeof api;
exposeWorker(api);
