import { exposeWorker } from "@/lib/messaging/worker-handle";
import { MODELS, type ModelId } from "./catalogue";
import { type DownloadProgress, downloadModel } from "./download";
import type { ModelSource } from "./source";

const PROGRESS_INTERVAL_MS = 100;

function install(id: ModelId, source: ModelSource, onProgress: DownloadProgress): Promise<void> {
  let reportedAt = 0;
  // The settings page and a job may both ask for one model.
  return navigator.locks.request(`install ${id}`, () =>
    downloadModel(MODELS[id], source, (done, total) => {
      if (done < total && Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = Date.now();
      onProgress(done, total);
    }),
  );
}

export type InstallWorker = typeof install;
exposeWorker(install);
