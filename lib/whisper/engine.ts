import type { SpeechWindow } from "@/lib/audio/speech-window";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { BackendName } from "./backends";
import type { ModelId } from "./catalogue";
import type { Recognizer } from "./recognizer";
import { threadCount } from "./threads";
import type { WhisperWorker } from "./whisper.worker";

export interface LoadedModel extends Recognizer {
  readonly backend: BackendName;
  readonly threads: number;
}

const LARGEST_BATCH = 8;

/** Keeps one model loaded in a worker. */
export class WhisperEngine {
  private loaded?: { id: ModelId; worker: WorkerHandle<WhisperWorker> };

  /** Returns at once when that model is loaded already. */
  async load(id: ModelId, { signal }: { backend: "auto" | "wasm"; signal: AbortSignal }): Promise<LoadedModel> {
    const threads = threadCount();
    if (this.loaded?.id !== id || this.loaded.worker.ended) {
      this.release();
      const worker = new WorkerHandle<WhisperWorker>(
        new Worker(new URL("./whisper.worker.ts", import.meta.url), { type: "module" }),
      );
      await worker
        .call((remote) => remote.load(id, threads), signal)
        .catch((error) => {
          worker.end();
          throw error;
        });
      this.loaded = { id, worker };
    }
    const { worker } = this.loaded;
    return {
      backend: "wasm",
      threads,
      async *recognize(windows, options, signal) {
        for await (const batch of inBatches(windows))
          yield* await worker.call((remote) => remote.transcribe(batch, options), signal);
      },
    };
  }

  /** Frees the model's memory, which only ending its worker does. */
  release(): void {
    this.loaded?.worker.end();
    this.loaded = undefined;
  }
}

/** One window first, so that text shows early, then larger batches, which decode faster. */
async function* inBatches(windows: AsyncIterable<SpeechWindow>): AsyncGenerator<SpeechWindow[]> {
  let batch: SpeechWindow[] = [];
  let size = 1;
  for await (const window of windows) {
    if (batch.push(window) < size) continue;
    yield batch;
    batch = [];
    size = Math.min(LARGEST_BATCH, size * 3);
  }
  if (batch.length > 0) yield batch;
}
