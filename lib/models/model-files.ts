import { MEANING_MODEL } from "./catalogue";
import { installModel } from "./install";
import { isModelStored } from "./model-store";
import type { ModelSource } from "./source";

export const MEANING_MODEL_BYTES = MEANING_MODEL.downloadBytes;

export const isMeaningModelStored = () => isModelStored(MEANING_MODEL.id);

export const installMeaningModel = (source: ModelSource, options: Parameters<typeof installModel>[2]) =>
  installModel(MEANING_MODEL.id, source, options);
