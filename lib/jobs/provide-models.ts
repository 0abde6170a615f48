import type { JobOrder } from "@/lib/messaging/job-protocol";
import { FALLBACK, LISTENER, type ModelChoice, type ModelId, modelFor } from "@/lib/models/catalogue";
import type { WindowResult } from "@/lib/speech/recognizer";
import { ModelNeededError, type Need } from "./model-needed";

export interface ModelTools {
  isStored(model: ModelId): Promise<boolean>;
  /** Throws when there is nowhere to download from. */
  checkSource(model: ModelId): Promise<unknown>;
  download(model: ModelId): Promise<void>;
  /** The language most spoken in the recording, if anyone speaks. It needs the `LISTENER`. */
  findLanguage(): Promise<string | undefined>;
}

/** Automatic never asks for the largest model by itself. */
const automaticFor = (language: string) => (modelFor(language) === "parakeet" ? "parakeet" : FALLBACK);

/** Stores the models that a job is sure to need, or rejects with a `ModelNeededError` for the first not agreed to. */
export async function provideModels({ recipe, agreed }: JobOrder, tools: ModelTools): Promise<void> {
  const provide = async (need: Need) => {
    const missing: ModelId[] = [];
    for (const id of need.model === "parakeet" ? [LISTENER, need.model] : [need.model]) {
      if (!(await tools.isStored(id))) missing.push(id);
    }
    for (const id of missing) await tools.checkSource(id);
    if (missing.length > 0 && !agreed.includes(need.model)) throw new ModelNeededError(need);
    for (const id of missing) await tools.download(id);
  };
  const choice = recipe.model as ModelChoice;
  if (choice !== "auto") return provide({ model: choice });

  await provide({ model: LISTENER, listens: true });
  for (const model of agreed) await provide({ model });
  if (await tools.isStored("parakeet")) return;
  const language = await tools.findLanguage();
  if (language) await provide({ model: automaticFor(language), language });
}

/** Stops an Automatic job before it stores a window whose language needs a model that is missing. */
export async function checkWritten(
  { recipe, declined }: JobOrder,
  { unwritten = [] }: WindowResult,
  tools: Pick<ModelTools, "isStored" | "checkSource">,
) {
  if (recipe.model !== "auto" || (await tools.isStored(FALLBACK))) return;
  for (const { language } of unwritten) {
    const model = language && automaticFor(language);
    if (!model || declined.includes(model) || (await tools.isStored(model))) continue;
    await tools.checkSource(model);
    throw new ModelNeededError({ model, language });
  }
}
