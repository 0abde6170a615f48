import { exposeWorker } from "@/lib/messaging/worker-handle";
import { CATALOGUE, type CatalogueId } from "./catalogue";
import { type DownloadProgress, downloadModel } from "./download";
import { ModelError } from "./model-error";
import type { ModelSource } from "./source";

const PROGRESS_INTERVAL_MS = 100;

/** Resolves to the failure, if any: an error that is thrown out of a worker loses its code. */
async function install(
  id: CatalogueId,
  source: ModelSource,
  onProgress: DownloadProgress,
): Promise<Pick<ModelError, "code" | "message"> | undefined> {
  let reportedAt = 0;
  const report: DownloadProgress = (done, total, waiting) => {
    if (!waiting && done < total && Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    onProgress(done, total, waiting);
  };
  try {
    // The settings page and a job may both ask for one model.
    await navigator.locks.request(`install ${id}`, () => downloadModel(CATALOGUE[id], source, report));
  } catch (error) {
    if (error instanceof ModelError) return { code: error.code, message: error.message };
    throw error;
  }
}

export type InstallWorker = typeof install;
exposeWorker(install);
