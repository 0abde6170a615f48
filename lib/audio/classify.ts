import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { listen } from "./classify/listen";

/** What a file holds. "soundless" is a video with no audio track. Rejects with a `MediaError` when it cannot be read. */
export async function classifyRecording(file: File, signal: AbortSignal): Promise<RecordingKind | "soundless"> {
  const worker = new WorkerHandle<{ listen: typeof listen }>(
    new Worker(new URL("./classify.worker.ts", import.meta.url), { type: "module" }),
  );
  try {
    return await worker.call<RecordingKind | "soundless">((remote) => remote.listen(file), signal);
  } finally {
    worker.end();
  }
}
