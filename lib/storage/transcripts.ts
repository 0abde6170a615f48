import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import { mergeRanges, wordsIn } from "@/lib/transcript/ranges";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import type { Run, Source } from "./run";
import type { StoredWindow } from "./schema";

/** What is known of a source so far, before any corrections. */
export interface StoredTranscript extends SourceTranscript {
  /** Whether all of the source has been. */
  complete: boolean;
  duration: number;
  /** The language of most words. Absent when there are none and none was given. */
  language?: string;
  /** The model of the latest run. */
  model: string;
  /** What the user should be told about the file: other audio tracks, damage, no word times. */
  notices: string[];
}

/** Neighbouring windows can differ by a rounding error. */
const TOUCHING = 0.001;

export function coveredBy(windows: readonly TimeRange[]): TimeRange[] {
  return mergeRanges(windows, TOUCHING);
}

export async function readRun(id: string): Promise<Run | undefined> {
  return (await database()).get("runs", id);
}

/** From the earliest chosen to the latest. */
export async function listRuns({ origin, projectId, assetId }: Source): Promise<Run[]> {
  const runs = await (await database()).getAllFromIndex("runs", "source", [origin, projectId, assetId]);
  return runs.sort((a, b) => a.chosenAt - b.chosenAt);
}

export async function readWindows(runId: string): Promise<StoredWindow[]> {
  return (await database()).getAll("windows", startingWith(runId));
}

/**
 * Stores a run that is new, and puts its words above the others'. Asking again for the whole recording in the same way
 * is no new choice, so it leaves passages that were redone since then in place.
 */
export async function startRun(start: Omit<Run, "complete" | "notices" | "chosenAt">): Promise<void> {
  const runs = await listRuns(start.source);
  const rivals = start.recipe.passages ? runs : runs.filter(({ recipe }) => !recipe.passages);
  if (rivals.at(-1)?.id === start.id) return;
  const chosenAt = Math.max(Date.now(), (runs.at(-1)?.chosenAt ?? 0) + 1);
  const { store, done } = (await database()).transaction("runs", "readwrite");
  const run = (await store.get(start.id)) ?? { ...start, complete: false, notices: [] };
  await Promise.all([store.put({ ...run, chosenAt }), done]);
  changes.post({ type: "transcript", source: start.source });
}

export interface RunAddition {
  windows?: Omit<StoredWindow, "runId">[];
  notices?: string[];
  /** Marks the run complete. */
  finalDuration?: number;
}

/** Rejects when the run was deleted meanwhile: going on would leave a transcript with a hole in it. */
export async function extendRun(id: string, { windows = [], notices = [], finalDuration }: RunAddition): Promise<void> {
  const transaction = (await database()).transaction(["runs", "windows"], "readwrite");
  const run = await transaction.objectStore("runs").get(id);
  if (!run) throw new DOMException("The transcript was deleted while it was being made.", "NotFoundError");
  await Promise.all([
    transaction.done,
    transaction.objectStore("runs").put({
      ...run,
      notices: [...new Set([...run.notices, ...notices])],
      ...(finalDuration !== undefined && { duration: finalDuration, complete: true }),
    }),
    ...windows.map((window) => transaction.objectStore("windows").put({ ...window, runId: id })),
  ]);
  changes.post({ type: "transcript", source: run.source });
}

/** All runs of a source as one transcript, in which a later run replaces earlier words wherever it has been. */
export async function readTranscript(source: Source): Promise<StoredTranscript | undefined> {
  const all = await listRuns(source);
  const latestWhole = all.findLastIndex(({ complete, recipe }) => complete && !recipe.passages);
  const runs = all.slice(Math.max(0, latestWhole));
  const layers = await Promise.all(runs.map(({ id }) => readWindows(id)));
  const windows = layers.flat();
  const [base, latest] = [runs[0], runs.at(-1)];
  if (!base || !latest || windows.length === 0) return undefined;

  const covered = coveredBy(windows);
  const duration = Math.max(base.duration, covered.at(-1)?.end ?? 0);
  const envelope = new Uint8Array(Math.ceil(duration * ENVELOPE_RATE));
  for (const window of windows) {
    const offset = Math.min(envelope.length, Math.round(window.start * ENVELOPE_RATE));
    envelope.set(window.envelope.subarray(0, envelope.length - offset), offset);
  }
  const words = layers.reduce(overlay, []);
  return {
    words,
    envelope,
    covered,
    complete: latestWhole >= 0,
    duration,
    language: mainLanguage(words) ?? latest.recipe.language,
    model: latest.recipe.model,
    notices: [...new Set(runs.flatMap(({ notices }) => notices))],
  };
}

function overlay(earlier: Word[], windows: StoredWindow[]): Word[] {
  const replaced = new Set(coveredBy(windows).flatMap((range) => wordsIn(earlier, range)));
  const kept = earlier.filter((word) => !replaced.has(word));
  const words = [...kept, ...windows.flatMap((window) => window.words)].sort((a, b) => a.start - b.start);
  // A kept word can reach into the replaced stretch.
  return words.map((word, index) => {
    const next = words[index + 1];
    return next && next.start < word.end ? { ...word, end: next.start } : word;
  });
}

function mainLanguage(words: readonly Word[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { language } of words) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
