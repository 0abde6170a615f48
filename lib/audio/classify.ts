import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { Classifier } from "./classify.worker";

/** What a file holds. "soundless" is a video with no audio track. Rejects with a `MediaError` when it cannot be read. */
export async function classifyRecording(file: File, signal: AbortSignal): Promise<RecordingKind | "soundless"> {
  const worker = new WorkerHandle<Classifier>(
    new Worker(new URL("./classify.worker.ts", import.meta.url), { type: "module" }),
  );
  try {
    return await worker.call<RecordingKind | "soundless">((classifier) => classifier.classify(file), signal);
  } finally {
    worker.end();
  }
}
