import type { JobOrder, JobProgress } from "@/lib/messaging/job-protocol";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { HUB_URL, MODELS, type ModelId } from "@/lib/whisper/catalogue";
import { WhisperEngine } from "@/lib/whisper/engine";
import { installModel } from "@/lib/whisper/install";
import { isModelStored } from "@/lib/whisper/model-store";
import type { Recognizer } from "@/lib/whisper/recognizer";
import { ModelNeededError } from "./transcriber";

export type Report = (progress: Partial<JobProgress>) => void;

/** Gets hold of whatever turns a job's audio into words. */
export interface Recognizers {
  /** Downloads the model if need be. Rejects with a `ModelNeededError` when that is not allowed. */
  prepare(order: JobOrder, report: Report, signal: AbortSignal): Promise<void>;
  load(order: JobOrder, signal: AbortSignal): Promise<Recognizer & Pick<JobProgress, "backend">>;
  /** Frees the model's memory. */
  release(): void;
}

/** A download's rate means little before it has run this long. */
const SETTLING_MS = 1000;

export function createRecognizers(): Recognizers {
  const engine = new WhisperEngine();
  return {
    async prepare({ recipe, allowDownload }, report, signal) {
      const model = recipe.model as ModelId;
      if (recipe.server || (await isModelStored(model))) return;
      const { modelSource, mirrorUrl } = await transcriptionSettings.read();
      const source = { hub: HUB_URL, mirror: mirrorUrl, folder: "" }[modelSource];
      if (!source) {
        const step = modelSource === "folder" ? "add it from your folder" : "give the mirror's address";
        throw new Error(`The ${MODELS[model].label} model is not stored. Open the settings and ${step}.`);
      }
      if (!allowDownload) throw new ModelNeededError(model);
      await download(model, source, report, signal);
    },
    async load({ recipe }, signal) {
      const { backend } = await transcriptionSettings.read();
      return engine.load(recipe.model as ModelId, { backend, signal });
    },
    release: () => engine.release(),
  };
}

async function download(model: ModelId, source: string, report: Report, signal: AbortSignal): Promise<void> {
  let first: { time: number; bytes: number } | undefined;
  const onProgress = (doneBytes: number, totalBytes: number) => {
    first ??= { time: Date.now(), bytes: doneBytes };
    const [elapsed, gained] = [Date.now() - first.time, doneBytes - first.bytes];
    const known = elapsed > SETTLING_MS && gained > 0;
    report({
      stage: "downloading",
      fraction: doneBytes / totalBytes,
      download: { doneBytes, totalBytes },
      secondsLeft: known ? ((totalBytes - doneBytes) / gained) * (elapsed / 1000) : undefined,
    });
  };
  report({ stage: "downloading", download: { doneBytes: 0, totalBytes: MODELS[model].downloadBytes } });
  await installModel(model, source, { signal, onProgress });
}
