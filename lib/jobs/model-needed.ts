import type { ModelId } from "@/lib/models/catalogue";
import { Failure } from "@/lib/results/failure";

/** The file is readable and has sound, but the model is not stored. Ask the user, then repeat with `allowDownload`. */
export class ModelNeededError extends Failure {
  constructor(model: ModelId) {
    super("model-needed", `The model ${model} has not been downloaded.`);
  }
}
