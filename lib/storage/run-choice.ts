import { totalLength } from "@/lib/transcript/ranges";
import type { Run } from "./run";

/** The runs whose words a recording's transcript, or its translation, is made of. */
export interface RunChoice {
  /** The run whose words are shown. */
  main?: Run;
  /** The run that goes on when more of the recording is needed. Until one has finished, the one asked for last. */
  chosen?: Run;
  /** The main run and the passages that were heard again, each lying over those before it. */
  layers: Run[];
}

const byAge = (a: Run, b: Run) => a.askedAt - b.askedAt;

/**
 * Of the finished runs, the one asked for last counts. Until one has finished, the one that has got furthest does, so
 * that words never vanish because another run began.
 */
export function chooseRuns(runs: readonly Run[], { translate }: { translate: boolean }): RunChoice {
  const candidates = runs.filter(({ recipe }) => recipe.translate === translate).sort(byAge);
  const whole = candidates.filter(({ recipe }) => !recipe.passages);
  const main =
    whole.findLast(({ draft }) => !draft) ??
    whole
      .filter(({ covered, askedAt }) => covered.length > 0 || askedAt > 0)
      .sort((a, b) => totalLength(a.covered) - totalLength(b.covered))
      .at(-1);
  const layers = candidates.filter((run) => run === main || (run.recipe.passages && !run.draft));
  const chosen = (main?.draft && whole.findLast(({ askedAt }) => askedAt > Math.max(0, main.askedAt))) || main;
  return { main, chosen, layers: main?.complete ? layers.slice(layers.indexOf(main)) : layers };
}
