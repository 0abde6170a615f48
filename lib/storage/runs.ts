import { Failure } from "@/lib/results/failure";
import { mergeRanges, subtractRanges, totalLength } from "@/lib/transcript/ranges";
import { NEGLIGIBLE_SECONDS } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import type { Source } from "./project-key";
import type { Run } from "./run";
import type { StoredWindow } from "./schema";

/** Neighbouring windows can differ by a rounding error. */
const TOUCHING = 0.001;

export function coveredBy(windows: readonly TimeRange[]): TimeRange[] {
  return mergeRanges(windows, TOUCHING);
}

export async function listRuns({ origin, projectId, assetId }: Source): Promise<Run[]> {
  return (await database()).getAllFromIndex("runs", "source", [origin, projectId, assetId]);
}

export async function readWindows(runId: string): Promise<StoredWindow[]> {
  return (await database()).getAll("windows", startingWith(runId));
}

/** Going on with a run that was deleted would leave a transcript with a hole in it. */
function required(run: Run | undefined): Run {
  if (!run) throw new Failure("deleted", "The transcript was deleted while it was being made.");
  return run;
}

export async function readRun(id: string): Promise<Run> {
  return required(await (await database()).get("runs", id));
}

async function changeRun(id: string, change: (run?: Run) => Run, windows: RunAddition["windows"] = []): Promise<Run> {
  const transaction = (await database()).transaction(["runs", "windows"], "readwrite");
  const stored = await transaction.objectStore("runs").get(id);
  const run = change(stored);
  if (run === stored) return run;
  await Promise.all([
    transaction.done,
    transaction.objectStore("runs").put(run),
    ...windows.map((window) => transaction.objectStore("windows").put({ ...window, runId: id })),
  ]);
  changes.post({ type: "transcript", source: run.source });
  return run;
}

/** Stores a run that is new. One that is asked for anew takes over at once only if it has nothing left to do. */
export function openRun(request: Pick<Run, "id" | "source" | "recipe" | "askedAt">): Promise<Run> {
  return changeRun(request.id, (run) => {
    if (!run) return { ...request, duration: 0, covered: [], complete: false, draft: true, notices: [] };
    if (request.askedAt <= run.askedAt) return run;
    return { ...run, askedAt: request.askedAt, draft: run.recipe.passages ? run.draft : !run.complete };
  });
}

/** Forgets that a run was asked for, if it never got to a word. */
export async function withdrawRun(id: string): Promise<void> {
  const run = await (await database()).get("runs", id);
  if (run?.covered.length === 0) await changeRun(id, (now) => ({ ...required(now), askedAt: 0 }));
}

/** Takes a finished passage's words off the transcript, or lays them over it again. */
export async function setPassageUndone(id: string, isUndone: boolean): Promise<Run | undefined> {
  const stored = await (await database()).get("runs", id);
  return stored && changeRun(id, (run) => ({ ...required(run), draft: isUndone }));
}

export interface RunAddition {
  windows?: Omit<StoredWindow, "runId">[];
  notices?: string[];
  duration?: number;
  /** The request has run to its end. */
  finished?: boolean;
}

export function extendRun(id: string, { windows = [], notices = [], duration, finished }: RunAddition): Promise<Run> {
  const extend = (run: Run): Run => {
    const extended = {
      ...run,
      duration: duration ?? run.duration,
      covered: coveredBy([...run.covered, ...windows]),
      notices: [...new Set([...run.notices, ...notices])],
    };
    if (!finished) return extended;
    const rest = subtractRanges([{ start: 0, end: extended.duration }], extended.covered);
    return { ...extended, draft: false, complete: !run.recipe.passages && totalLength(rest) <= NEGLIGIBLE_SECONDS };
  };
  return changeRun(id, (run) => extend(required(run)), windows);
}
