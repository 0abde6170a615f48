import { makeRecipe, type RecipeChoice, satisfies } from "@/lib/jobs/recipe";
import type { Source } from "@/lib/storage/project-key";
import { type Recipe, type Run, runIdOf } from "@/lib/storage/run";
import { chooseRuns } from "@/lib/storage/run-choice";
import { coveredBy, listRuns } from "@/lib/storage/runs";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import type { TimeRange } from "@/lib/transcript/time-range";

export interface RunRequest extends RecipeChoice {
  /** Go by the present settings, though the recording has a transcript that was made otherwise. */
  again?: boolean;
  /** Source seconds to hear again, whose words then lie over the transcript's. */
  passages?: readonly TimeRange[];
}

export interface RunPlan {
  run: Pick<Run, "id" | "source" | "recipe" | "askedAt">;
  /** Where the recording has words now. */
  covered: TimeRange[];
  /** Whether it takes the place of those when it has finished. */
  replaces: boolean;
}

/**
 * Decides which run serves a request. The recording's chosen run goes on unless the request names something else, so
 * neither a change of the settings nor a tool's need for words ever starts a second transcript.
 */
export async function planRun(source: Source, request: RunRequest): Promise<RunPlan> {
  const runs = await listRuns(source);
  const { translate = false, again, passages } = request;
  const { main, chosen, layers } = chooseRuns(runs, { translate });
  const covered = coveredBy(layers.flatMap((run) => run.covered));
  const now = Math.max(Date.now(), ...runs.map(({ askedAt }) => askedAt + 1));
  const start = (recipe: Recipe, askedAt: number): RunPlan => ({
    run: { id: runIdOf(source, recipe), source, recipe, askedAt },
    covered,
    replaces: askedAt > 0 && covered.length > 0,
  });
  const latest = (chosen ?? layers.at(-1))?.recipe;
  const present = latest && { ...latest, passages: undefined };
  if (passages) {
    const language = request.language ?? (present && (present.language ?? "auto"));
    return start({ ...(await makeRecipe({ ...request, language }, present)), passages: [...passages] }, now);
  }

  if (present && !again && satisfies(present, request)) {
    if (!chosen) return start(present, 0);
    // Passages that were heard otherwise give way to what is asked for by name.
    if (layers.some(({ recipe }) => recipe.passages && !satisfies(recipe, request))) return start(present, now);
    return { run: chosen, covered, replaces: chosen !== main && covered.length > 0 };
  }
  // A translation is of the language, and by the model, that the user chose for the transcript.
  const earlier = present ?? chooseRuns(runs, { translate: false }).main?.recipe;
  const isLanguageSet = (await transcriptionSettings.read()).language !== "auto";
  const recipe = await makeRecipe(
    request,
    again ? { language: isLanguageSet ? undefined : earlier?.language } : earlier,
  );
  if (main && main === chosen && runIdOf(source, recipe) === runIdOf(source, main.recipe))
    return { run: main, covered, replaces: false };
  return start(recipe, present || request.model || request.language || request.terms?.length ? now : 0);
}
