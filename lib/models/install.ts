import { proxy } from "comlink";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { CatalogueId } from "./catalogue";
import type { DownloadProgress } from "./download";
import type { InstallWorker } from "./install.worker";
import { ModelError } from "./model-error";
import type { ModelSource } from "./source";

/**
 * Downloads, quantises, verifies and stores a model, or rejects with a `ModelError`. After an abort or a fault, the next
 * call goes on from there.
 */
export async function installModel(
  id: CatalogueId,
  source: ModelSource,
  { signal, onProgress }: { signal: AbortSignal; onProgress: DownloadProgress },
): Promise<void> {
  const worker = new WorkerHandle<InstallWorker>(
    new Worker(new URL("./install.worker.ts", import.meta.url), { type: "module" }),
  );
  try {
    const failure = await worker.call((install) => install(id, source, proxy(onProgress)), signal);
    if (failure) throw new ModelError(failure.code, failure.message);
  } finally {
    worker.end();
  }
}
