import { MODELS, type ModelId } from "@/lib/models/catalogue";
import { Failure } from "@/lib/results/failure";
import { LANGUAGES, languageName } from "@/lib/speech/languages";
import type { Recipe } from "@/lib/storage/run";
import { serverSettings, termsSchema, transcriptionSettings } from "@/lib/storage/transcription-settings";

/** What a request says about how to transcribe. */
export interface RecipeChoice {
  model?: ModelId;
  /** A code, or "auto". */
  language?: string;
  /** Besides those in the settings. */
  terms?: readonly string[];
  translate?: boolean;
}

/** What the request leaves open is as in `earlier`, or else as in the settings. It refuses what the model cannot do. */
export async function makeRecipe(choice: RecipeChoice, earlier: Partial<Recipe> = {}): Promise<Recipe> {
  const [settings, server] = await Promise.all([transcriptionSettings.read(), serverSettings.read()]);
  const { translate = false } = choice;
  const language = choice.language ?? earlier.language ?? settings.language;
  const listed = [...settings.terms, ...(choice.terms ?? [])].map((term) => term.trim()).filter(Boolean);
  const terms = termsSchema.safeParse([...new Set(listed)]);
  if (!terms.success) throw new Failure("bad-argument", terms.error.issues[0]?.message ?? "");
  const recipe = { language: language === "auto" ? undefined : language, terms: terms.data, translate };

  const known = Object.values(MODELS).find(({ id }) => id === earlier.model && !earlier.server);
  const inherited = known && (known.canTranslate || !translate) ? known : undefined;
  if (!choice.model && !inherited && server.enabled && server.address !== "") {
    return { model: server.model, server: server.address, ...recipe };
  }
  const model = choice.model ? MODELS[choice.model] : (inherited ?? MODELS[settings.model]);
  if (translate && !model.canTranslate) {
    throw new Failure("bad-argument", `${model.id} cannot translate. Choose another model, such as whisper-small.`);
  }
  if (LANGUAGES.indexOf(language) >= model.languageCount) {
    const name = languageName(language);
    throw new Failure("bad-argument", `${model.id} does not know ${name}. Choose whisper-large-v3-turbo.`);
  }
  return { model: model.id, ...recipe };
}

/** Whether a run of this recipe is what the request asks for. */
export function satisfies(recipe: Recipe, { model, language, terms = [] }: RecipeChoice): boolean {
  return (
    (!model || (model === recipe.model && !recipe.server)) &&
    (!language || language === (recipe.language ?? "auto")) &&
    terms.every((term) => !term.trim() || recipe.terms.includes(term.trim()))
  );
}
