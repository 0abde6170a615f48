import type { TranscribeRequest } from "@/lib/jobs/transcriber";
import type { Job } from "@/lib/messaging/job";
import type { Asset } from "@/lib/opencut/editor";
import { findModel, MODELS, type ModelId, type ModelInfo } from "@/lib/whisper/catalogue";
import { findLanguage, LANGUAGES, languageName } from "@/lib/whisper/languages";
import { CANCELLED, ToolError } from "./result";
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
  const source = { origin: project.origin, projectId: project.projectId, assetId: asset.id };
  const request = {
    ...rest,
    jobId: `${context.callId}/${asset.id}`,
    source,
    assetName: asset.name,
    projectName: project.projectName,
    model: model?.id,
    language: language === undefined ? undefined : requireLanguage(language, model),
  };
  if (options.translate && model && !model.canTranslate) {
    throw new ToolError(`The ${model.label} model cannot translate. Use the small model for that.`);
  }

  let asking: AbortController | undefined;
  const onUpdate = (job: Job) => {
    context.progress(describeJob(job));
    const wanted = job.stage === "needs-model" && findModel(job.recipe.model);
    if (!wanted) {
      asking?.abort();
      asking = undefined;
    } else if (!asking) {
      asking = new AbortController();
      context.ask(downloadQuestion(wanted), asking.signal).then(
        (chosen) => transcriber.approveDownload(job.id, chosen),
        // Cancel ends the job through its signal, and a question is withdrawn when another job brought the model.
        () => {},
      );
    }
  };
  const file = await editor.getAssetFile(asset.id);
  const job = await transcriber.transcribe({ ...request, file }, { signal, onUpdate });
  asking?.abort();
  if (job.stage !== "done") throw new ToolError(job.error ?? CANCELLED);
  const transcript = await transcriber.read(source);
  if (!transcript) throw new ToolError(`The transcript of “${asset.name}” was deleted. Transcribe it again.`);
  return { ...transcript, backend: job.backend };
}

function requireModel(name: string): ModelInfo {
  const model = findModel(name);
  if (!model) throw new ToolError(`There is no model “${name}”. The models are ${Object.keys(MODELS).join(", ")}.`);
  return model;
}

function requireLanguage(name: string, model?: ModelInfo): string {
  if (/^auto(matic)?$/i.test(name)) return "auto";
  const code = findLanguage(name);
  if (!code) {
    throw new ToolError(`Whisper has no language “${name}”. Give a name or a code, such as German or de, or none.`);
  }
  if (model && LANGUAGES.indexOf(code) >= model.languageCount) {
    throw new ToolError(`The ${model.label} model does not know ${languageName(code)}. Use the turbo model for it.`);
  }
  return code;
}

function downloadQuestion(wanted: ModelInfo): Question<ModelId> {
  const offered = Object.values(MODELS).filter(({ downloadBytes }) => downloadBytes <= wanted.downloadBytes);
  return {
    text: [
      `The ${wanted.label} speech model is a ${formatBytes(wanted.downloadBytes)} download.`,
      "It is needed once. After that, transcription works offline, and your audio never leaves this computer.",
      wanted.warning ?? "",
    ]
      .join(" ")
      .trim(),
    options: offered.reverse().map(({ id, label, downloadBytes, summary }) => ({
      value: id,
      label: `Download ${label} (${formatBytes(downloadBytes)})`,
      detail: summary,
    })),
  };
}

export const BACKEND_NAMES = { wasm: "CPU", webgpu: "GPU", server: "server" } as const;

function describeJob({ stage, assetName, recipe, percent, secondsLeft, text, backend }: Job): ToolProgress {
  const model = findModel(recipe.model);
  const name = recipe.server ? recipe.model : (model?.label ?? recipe.model);
  const measured = { fraction: percent / 100, secondsLeft };
  switch (stage) {
    case "queued":
      return { stage: `${assetName} is waiting its turn` };
    case "needs-model":
      return { stage: "A speech model is needed" };
    case "downloading": {
      const total = model?.downloadBytes ?? 0;
      const detail = `${formatBytes(total * measured.fraction)} of ${formatBytes(total)}`;
      return { stage: `Downloading the ${name} model`, detail, ...measured };
    }
    case "loading":
      return { stage: `Loading the ${name} model`, secondsLeft };
    default: {
      const detail = backend ? `${name} on the ${BACKEND_NAMES[backend]}` : name;
      return { stage: `Transcribing ${assetName}`, detail, text, ...measured };
    }
  }
}
