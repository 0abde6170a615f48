import { FALLBACK, findModelChoice, MODELS, type ModelChoice, modelFor } from "@/lib/models/catalogue";
import { Failure } from "@/lib/results/failure";
import { languageName, spokenOf } from "@/lib/speech/languages";
import type { Recipe } from "@/lib/storage/run";
import { serverSettings, termsSchema } from "@/lib/storage/transcription-settings";
import { settleDefaultModel } from "./default-model";

/** What a request says about how to transcribe. */
export interface RecipeChoice {
  model?: ModelChoice;
  /** A code, or "auto". */
  language?: string;
  /** Besides those in the settings. */
  terms?: readonly string[];
  translate?: boolean;
}

/** What the request leaves open is as in `earlier`, or else as in the settings. It refuses what the model cannot do. */
export async function makeRecipe(choice: RecipeChoice, earlier: Partial<Recipe> = {}): Promise<Recipe> {
  const [settings, server] = await Promise.all([settleDefaultModel(), serverSettings.read()]);
  const { translate = false } = choice;
  const named = choice.language ?? earlier.language ?? settings.language;
  const language = named === "auto" ? undefined : named;
  const listed = [...(choice.terms ?? []), ...settings.terms].map((term) => term.trim()).filter(Boolean);
  const terms = termsSchema.safeParse([...new Set(listed)]);
  if (!terms.success) throw new Failure("bad-argument", terms.error.issues[0]?.message ?? "");
  const recipe = { language, terms: terms.data, translate };

  const known = earlier.model && !earlier.server ? findModelChoice(earlier.model) : undefined;
  const inherited = known && !objection(known, recipe) ? known : undefined;
  if (!choice.model && !inherited && server.enabled && server.address !== "") {
    return { model: server.model, server: server.address, ...recipe };
  }
  const model = choice.model ?? inherited ?? settings.model;
  const refusal = objection(model, recipe);
  if (refusal) throw new Failure("bad-argument", refusal);
  return { model: resolve(model, recipe), ...recipe };
}

type Task = Pick<Recipe, "language" | "translate">;

/** Automatic stays open only while the language is. */
function resolve(model: ModelChoice, { language, translate }: Task): ModelChoice {
  if (model !== "auto") return model;
  return translate ? FALLBACK : language ? modelFor(spokenOf(language)) : model;
}

/** Why a model cannot do this, if it cannot. */
function objection(choice: ModelChoice, task: Task): string | undefined {
  const id = resolve(choice, task);
  if (id === "auto") return undefined;
  if (task.translate && !MODELS[id].canTranslate)
    return `${id} cannot translate. Choose another model, such as ${FALLBACK}.`;
  const spoken = task.language && spokenOf(task.language);
  if (!spoken || MODELS[id].languages.includes(spoken)) return undefined;
  return `${id} does not know ${languageName(spoken)}. Choose ${modelFor(spoken)}.`;
}

/** Whether a run of this recipe is what the request asks for. */
export function satisfies(recipe: Recipe, { model, language, terms = [] }: RecipeChoice): boolean {
  return (
    (!model || (resolve(model, recipe) === recipe.model && !recipe.server)) &&
    (!language || language === (recipe.language ?? "auto")) &&
    terms.every((term) => !term.trim() || recipe.terms.includes(term.trim()))
  );
}
