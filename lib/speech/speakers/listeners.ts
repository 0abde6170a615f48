import type { SpeechWindow } from "@/lib/audio/speech-window";
import { threadCount } from "@/lib/inference/threads";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { Excerpt } from "./listen";
import type { SpeakersWorker } from "./speakers.worker";

/** Each has its own copy of the models, and one decoder cannot feed many more. */
const MOST_WORKERS = 6;

export interface Listeners {
  /** How many windows to give it at once. */
  readonly size: number;
  listen(window: SpeechWindow, signal: AbortSignal): Promise<Excerpt[]>;
  /** Frees the models' memory. */
  release(): void;
}

/** Both models are too small to share out among threads, so each core takes whole windows, in a worker of its own. */
export function createListeners(): Listeners {
  const idle: WorkerHandle<SpeakersWorker>[] = [];
  return {
    size: Math.min(MOST_WORKERS, threadCount()),
    async listen(window, signal) {
      let worker = idle.pop();
      if (!worker || worker.ended) {
        worker = new WorkerHandle(new Worker(new URL("./speakers.worker.ts", import.meta.url), { type: "module" }));
      }
      try {
        const excerpts = await worker.call((listen) => listen(window), signal);
        idle.push(worker);
        return excerpts;
      } catch (error) {
        // One failed run poisons the runtime for every later one.
        worker.end();
        throw error;
      }
    },
    release() {
      for (const worker of idle.splice(0)) worker.end();
    },
  };
}
