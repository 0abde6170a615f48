import { ModelNeededError, type TranscribeRequest } from "@/lib/jobs/transcriber";
import type { JobProgress } from "@/lib/messaging/job-protocol";
import { findModel, MODELS, type ModelId, type ModelInfo } from "@/lib/models/catalogue";
import { isModelStored } from "@/lib/models/model-store";
import type { Asset } from "@/lib/opencut/editor";
import { lastBackend } from "@/lib/storage/last-backend";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { findLanguage } from "@/lib/whisper/languages";
import { ToolError } from "./result";
import type { Question, ToolContext, ToolProgress } from "./tool";
import { formatBytes } from "./wording";

export interface TranscribeOptions extends Pick<TranscribeRequest, "translate" | "terms" | "first" | "only"> {
  /** As the user wrote it: a code, a name or "auto". */
  language?: string;
  /** As the user wrote it, such as "base". */
  modelId?: string;
}

/**
 * Transcribes an asset, or finds that done, with progress in the call's card and the user's consent before a download.
 * Every transcribing tool goes through here. It throws the cause of a failure.
 */
export async function transcribeAsset(context: ToolContext, asset: Asset, options: TranscribeOptions = {}) {
  const { editor, project, transcriber, signal } = context;
  const { language, modelId, ...rest } = options;
  const model = modelId === undefined ? undefined : requireModel(modelId);
  const request: TranscribeRequest = {
    ...rest,
    source: { origin: project.origin, projectId: project.projectId, assetId: asset.id },
    assetName: asset.name,
    projectName: project.projectName,
    model: model?.id,
    language: language === undefined ? undefined : requireLanguage(language),
    file: await editor.getAssetFile(asset.id),
  };

  let backend: JobProgress["backend"];
  // A new transcription replaces the words that the user works with, so the model cannot start one by itself.
  const stored = context.caller === "model" ? await transcriber.read(request.source) : undefined;
  if (stored && (language || modelId || options.translate || options.terms)) {
    const text = `The language model wants to transcribe “${asset.name}” again${options.translate ? ", into English" : ""}. The new words replace the present ones.`;
    await context.ask({ text, options: [{ value: "again", label: "Transcribe again" }] });
  } else if (stored?.complete) return { ...stored, backend };

  const onProgress = (job: JobProgress) => {
    backend = job.backend ?? backend;
    context.progress(describeJob(job, asset.name));
  };
  const transcript = await transcriber.transcribe(request, { signal, onProgress }).catch(async (error) => {
    if (!(error instanceof ModelNeededError)) throw error;
    const chosen = await context.ask(await downloadQuestion(MODELS[error.model]));
    // Someone who turns the default down should not be offered it again for every file.
    if (!model && chosen !== error.model) await transcriptionSettings.update({ model: chosen });
    return transcriber.transcribe({ ...request, model: chosen, allowDownload: true }, { signal, onProgress });
  });
  if (backend) await lastBackend.update({ backend });
  return { ...transcript, backend };
}

function requireModel(name: string): ModelInfo {
  const model = findModel(name);
  if (!model) throw new ToolError(`There is no model “${name}”. The models are ${Object.keys(MODELS).join(", ")}.`);
  return model;
}

function requireLanguage(name: string): string {
  if (/^auto(matic)?$/i.test(name)) return "auto";
  const code = findLanguage(name);
  if (!code) {
    throw new ToolError(`Whisper has no language “${name}”. Give a name or a code, such as German or de, or none.`);
  }
  return code;
}

async function downloadQuestion(wanted: ModelInfo): Promise<Question<ModelId>> {
  const offered = Object.values(MODELS).filter(({ downloadBytes }) => downloadBytes <= wanted.downloadBytes);
  const options = offered.reverse().map(async ({ id, label, downloadBytes, summary }) => ({
    value: id,
    label: (await isModelStored(id))
      ? `Use ${label} (downloaded)`
      : `Download ${label} (${formatBytes(downloadBytes)})`,
    detail: summary,
  }));
  const size = `The ${wanted.label} speech model is a ${formatBytes(wanted.downloadBytes)} download, needed once.`;
  const promise = "Transcription then works offline, and your audio stays on this computer.";
  return { text: [size, promise, wanted.warning].filter(Boolean).join(" "), options: await Promise.all(options) };
}

export const BACKEND_NAMES = { wasm: "CPU", webgpu: "GPU", server: "server" } as const;

function describeJob(
  { stage, fraction, secondsLeft, download, text, backend }: JobProgress,
  name: string,
): ToolProgress {
  switch (stage) {
    case "queued":
      return { stage: `${name} is waiting its turn` };
    case "downloading": {
      const detail = download && `${formatBytes(download.doneBytes)} of ${formatBytes(download.totalBytes)}`;
      return { stage: "Downloading the speech model", fraction, secondsLeft, detail };
    }
    case "loading":
      return { stage: "Loading the speech model", secondsLeft };
    case "transcribing": {
      const detail = backend && `on the ${BACKEND_NAMES[backend]}`;
      return { stage: `Transcribing ${name}`, fraction, secondsLeft, detail, text };
    }
  }
}
