import type { RecipeChoice } from "@/lib/jobs/recipe";
import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { sourceOf } from "@/lib/storage/project-key";
import { chooseRuns } from "@/lib/storage/run-choice";
import { listRuns } from "@/lib/storage/runs";
import type { Transcript } from "@/lib/timeline/projection";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { indexAt } from "@/lib/transcript/corrections";
import { readExcerpt, type SourceRange } from "@/lib/transcript/excerpt";
import { mergeRanges, middleOf } from "@/lib/transcript/ranges";
import type { Action, ActionContext } from "../context";
import { transcribe } from "../ensure";
import { onGrid, rethrow } from "../transcribe";
import { sourcesOf } from "../transcripts";
import { beginStep } from "./corrections";

/** How far into the silence beside a word to listen, where the old model may have missed one. */
const REACH_SECONDS = 2;
const MAX_QUOTED_CHARACTERS = 400;

/** Each word with the quiet on both sides of it, so that a passage begins and ends between words. */
export function withQuiet(spoken: readonly TimelineWord[], { sources }: Transcript): SourceRange[] {
  return spoken.map(({ assetId, sourceStart: start, sourceEnd: end }) => {
    const words = sources.get(assetId)?.words ?? [];
    const index = indexAt(words, { start, end });
    const [before, after] = [words[index - 1], words[index + 1]];
    return {
      assetId,
      start: Math.max(start - REACH_SECONDS, before ? middleOf({ start: before.end, end: start }) : 0),
      end: Math.min(end + REACH_SECONDS, after ? middleOf({ start: end, end: after.start }) : Infinity),
    };
  });
}

/** Enters the passages that these recordings gained last in the undo history. */
function saveStep(context: ActionContext, assetIds: readonly string[], translate = false): Promise<void> {
  return context.queue.add(async () => {
    const stored = await Promise.all(assetIds.map((assetId) => listRuns(sourceOf(context.project, assetId))));
    const runs = stored.flatMap(
      (runs) => chooseRuns(runs, { translate }).layers.findLast(({ recipe }) => recipe.passages)?.id ?? [],
    );
    if (runs.length === 0) return;
    const { writes } = await beginStep(context, (await context.transcripts.words()).edits, runs);
    await context.transcripts.edit(writes);
  });
}

export interface Retranscription extends Pick<RecipeChoice, "model" | "language" | "translate"> {
  stretches: SourceRange[];
}

/** Hears stretches again. Their words change only when all of a recording's have been heard. */
export const retranscribe: Action<Retranscription, { isEmpty: boolean }> = async (
  { stretches, ...choice },
  context,
) => {
  const requests = context.project.assets.flatMap((asset) => {
    const ranges = stretches.filter(({ assetId }) => assetId === asset.id);
    return ranges.length > 0 ? { ...choice, asset, passages: onGrid(mergeRanges(ranges, REACH_SECONDS)) } : [];
  });
  if (requests.length === 0) throw new Failure("gone", "That recording is no longer in the project.");
  const outcomes = await transcribe(context, requests);
  await saveStep(
    context,
    outcomes.flatMap(({ asset, failure }) => (failure ? [] : asset.id)),
    choice.translate,
  );
  for (const { failure } of outcomes) if (failure) rethrow(failure);

  const heard = requests.flatMap(({ asset, passages }) => passages.map((range) => ({ ...range, assetId: asset.id })));
  const text = readExcerpt(heard, sourcesOf(await context.transcripts.words(), choice.translate));
  if (!text) return done("No speech was heard there this time, so the passage now has no words.", { isEmpty: true });
  const message = text.length > MAX_QUOTED_CHARACTERS ? "The passage was transcribed again." : `It now reads: ${text}`;
  return done(message, { isEmpty: false }, { quotes: requests.map(({ asset }) => asset.id) });
};
