import type { ModelId } from "@/lib/models/catalogue";
import { Failure } from "@/lib/results/failure";

/** What a job cannot go on without. */
export interface Need {
  model: ModelId;
  /** Set when it was chosen for this language. */
  language?: string;
  /** Set when it is only to hear which language is spoken. */
  listens?: boolean;
}

/** The file is readable and has sound, but a model is not stored. Ask the user, then repeat with it in `agreed`. */
export class ModelNeededError extends Failure {
  constructor(need: Need) {
    super("model-needed", `The model ${need.model} has not been downloaded.`, "retry", need);
  }
}
