import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { count, inQuotes } from "@/lib/results/wording";
import { correctionId, type Edits, nextStep } from "@/lib/storage/edits";
import { CORRECTION, STEP } from "@/lib/storage/record-kinds";
import { nextId, put, remove } from "@/lib/storage/records";
import { setPassageUndone } from "@/lib/storage/runs";
import { type AssetCorrection, correctPassage, indexAt } from "@/lib/transcript/corrections";
import type { Quote, SourceRange } from "@/lib/transcript/excerpt";
import { replacePlaces } from "@/lib/transcript/replace";
import { joinWords, type Word } from "@/lib/transcript/word";
import type { Action, ActionContext } from "../context";
import { findProjectPlaces } from "../project-places";
import { sourcesOf } from "../transcripts";

/** Far above a passage that anyone retypes. */
export const MAX_CORRECTION_LENGTH = 5000;

export const describeChange = (from: string, to: string): string =>
  `${inQuotes(from)} to ${to ? inQuotes(to) : "nothing"}`;

function checkLength(text: string): void {
  if (text.length <= MAX_CORRECTION_LENGTH) return;
  throw new Failure("bad-argument", `A correction can have at most ${count(MAX_CORRECTION_LENGTH, "character")}.`);
}

/** The id of a new step that can be undone, and its records. What was undone before can then no longer be redone. */
export async function beginStep(context: ActionContext, edits: Edits, runs?: string[]) {
  const { revision } = await context.editor.getTimeline().catch(() => ({ revision: "" }));
  const latest = [...edits.steps.keys()].at(-1) ?? "";
  const step = context.changeId && context.changeId > latest ? context.changeId : nextId(latest);
  const undone = new Map([...edits.steps].filter(([, { state }]) => state === "undone"));
  const writes = [
    ...[...undone].map(([id, value]) => put(STEP, id, { ...value, state: "dropped" })),
    ...[...edits.corrections].flatMap(([id, correction]) =>
      undone.has(correction.step) ? remove(CORRECTION, id) : [],
    ),
    put(STEP, step, { state: "done", revision, ...(runs && { runs }) }),
  ];
  return { step, writes };
}

export const correctionWrites = (corrections: readonly AssetCorrection[], step: string, translation?: boolean) =>
  corrections.map((correction, index) =>
    put(CORRECTION, correctionId(step, index), { ...correction, step, ...(translation && { translation }) }),
  );

async function saveStep(context: ActionContext, edits: Edits, corrections: AssetCorrection[], translation?: boolean) {
  const { step, writes } = await beginStep(context, edits);
  await context.transcripts.edit([...writes, ...correctionWrites(corrections, step, translation)]);
}

export interface Retyping {
  /** One for each word, with that word's own times. */
  words: SourceRange[];
  text: string;
  translation?: boolean;
}

export const correctWords: Action<Retyping> = ({ words: ranges, text, translation }, context) =>
  context.queue.add(async () => {
    checkLength(text);
    const all = await context.transcripts.words();
    const places = ranges.map(({ assetId, start, end }) => {
      const words = sourcesOf(all, translation).get(assetId)?.words ?? [];
      const index = indexAt(words, { start, end });
      if (words[index]?.start !== start)
        throw new Failure("gone", "Those words have changed, so nothing was corrected.");
      return { assetId, words, index };
    });
    const corrections = correctPassage(places, text);
    if (corrections.length === 0) return done("It already reads that way.");
    await saveStep(context, all.edits, corrections, translation);
    const old = joinWords(places.map(({ words, index }) => words[index] as Word));
    const quotes = [...new Set(ranges.map(({ assetId }) => assetId))];
    return done(`Corrected ${describeChange(old, text.trim())}.`, null, { quotes });
  });

export interface Replacement {
  find: string;
  replace: string;
  /** The keys of the places to change. When absent, every place that is surely the phrase. */
  only?: readonly string[];
  translation?: boolean;
}

export interface Replaced extends Pick<Replacement, "find" | "replace"> {
  summary: string;
  places: (Quote & SourceRange)[];
  /** Those that may be another word, and were left as they are. */
  left: (Quote & SourceRange)[];
}

/** Corrects a phrase in whole recordings, so that a passage brought back onto the timeline later is right too. */
export const replaceText: Action<Replacement, Replaced> = ({ find, replace, only, translation }, context) =>
  context.queue.add(async () => {
    checkLength(replace);
    const all = await context.transcripts.words();
    const sources = sourcesOf(all, translation);
    if (sources.size === 0) throw new Failure("not-transcribed", "Nothing has been transcribed yet.");
    const found = findProjectPlaces(sources, find);
    if (found.length === 0)
      throw new Failure("no-match", `There is no “${find}” to replace. Only whole words are replaced.`);

    const keys = new Set(only ?? found.flatMap(({ key, sure }) => (sure ? key : [])));
    const changes = [...sources].map(([assetId, { words }]) => {
      const chosen = found.filter((place) => place.quote.assetId === assetId && keys.has(place.key));
      return replacePlaces(assetId, words, chosen, replace);
    });
    const places = changes.flatMap(({ changed }) => changed.map(({ quote }) => quote));
    const left = only ? [] : found.flatMap(({ key, quote }) => (keys.has(key) ? [] : quote));
    const corrections = changes.flatMap((change) => change.corrections);
    if (corrections.length > 0) await saveStep(context, all.edits, corrections, translation);
    const summary =
      places.length > 0
        ? `Corrected ${describeChange(find, replace.trim())} in ${count(places.length, "place")}.`
        : "Nothing was changed.";
    const doubt = left.length > 0 ? ` Left ${count(left.length, "place")} that may be another word.` : "";
    return done(summary + doubt, { find, replace, summary, places, left });
  });

export type Direction = "undo" | "redo";

const VERBS = { undo: "Undid", redo: "Redid" };

async function moveStep(context: ActionContext, edits: Edits, id: string, direction: Direction) {
  const step = { revision: "", ...edits.steps.get(id), state: direction === "undo" ? "undone" : "done" } as const;
  await context.transcripts.edit([put(STEP, id, step)]);
  if (step.runs) {
    const runs = await Promise.all(step.runs.map((run) => setPassageUndone(run, direction === "undo")));
    if (!runs.some(Boolean)) return done("That step was a passage of a transcript that has been deleted.");
    for (const run of runs) if (run) context.transcripts.reread(run.source.assetId);
    return done(`${VERBS[direction]} the new transcription of the passage.`);
  }
  const made = [...edits.corrections.values()].filter(({ step }) => step === id);
  if (made.length === 0) return done(`${VERBS[direction]} the change of speaker.`);
  if (made[0]?.script) return done(`${VERBS[direction]} the import of the script.`);
  const typed = made[0]?.text.replace(/\p{Term}+$/u, "");
  const places = made.length > 1 ? ` in ${count(made.length, "place")}` : "";
  return done(
    `${VERBS[direction]} the correction that ${typed ? `wrote ${inQuotes(typed)}` : "removed words"}${places}.`,
  );
}

export const stepCorrections: Action<Direction> = (direction, context) =>
  context.queue.add(async () => {
    const { edits } = await context.transcripts.words();
    const id = nextStep(edits, direction);
    if (!id) throw new Failure("no-step", `There is no correction to ${direction}.`);
    return moveStep(context, edits, id, direction);
  });

/** Steps through the user's actions in their order: a correction if that came last, and otherwise OpenCut's own. */
export const stepHistory: Action<Direction> = (direction, context) =>
  context.queue.add(async (editor, next) => {
    const [{ edits }, { revision }] = await Promise.all([context.transcripts.words(), editor.getTimeline()]);
    const id = nextStep(edits, direction);
    if (id && edits.steps.get(id)?.revision === revision) return moveStep(context, edits, id, direction);
    const { isMade, changedScene, removedScene } = await editor[direction](next);
    if (!isMade) return done(`There is nothing to ${direction} in OpenCut. Its history ends when the page is loaded.`);
    if (removedScene) return done(`${VERBS[direction]} a step, which removed the scene “${removedScene}”.`);
    // A change in the open scene shows by itself.
    return done(changedScene ? `${VERBS[direction]} a change in another scene, “${changedScene}”.` : "");
  });
