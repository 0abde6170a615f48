import type { SpeechWindow } from "@/lib/audio/speech-window";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import { WASM } from "./backends";
import type { ModelId } from "./catalogue";
import { readModel } from "./model-store";
import type { RecognizeOptions } from "./recognizer";
import { setUpRuntime } from "./runtime";
import { Whisper } from "./whisper";

let whisper: Whisper;

const api = {
  async load(id: ModelId, threads: number): Promise<void> {
    setUpRuntime(threads);
    whisper = await Whisper.create(await readModel(id), WASM, { merges: [], paddingStride: 16 });
  },
  transcribe: (windows: SpeechWindow[], options: RecognizeOptions) => whisper.transcribe(windows, options),
};

export type WhisperWorker = typeof api;
exposeWorker(api);
