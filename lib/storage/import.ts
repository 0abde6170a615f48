import type { IDBPTransaction } from "idb";
import { z } from "zod";
import { subtractRanges, totalLength } from "@/lib/transcript/ranges";
import { type Backup, readBackup } from "./backup";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import { isDeleted, isUnfinished } from "./message";
import {
  CHAT,
  CORRECTION,
  MERGE,
  PROJECT,
  RECORDING,
  SPEAKER_COUNT,
  STEP,
  TRACK,
  TURN,
  VOICE_OWNER,
} from "./record-kinds";
import type { Run } from "./run";
import { chooseRuns } from "./run-choice";
import type { Schema, StoredRecord } from "./schema";

export interface Tally {
  transcripts: number;
  translations: number;
  corrections: number;
  /** Speakers' names, and what recordings and tracks are. */
  choices: number;
  messages: number;
}

export interface ImportSummary {
  added: Partial<Tally>;
  /** What the user has another version of, which stays in use. */
  kept: Partial<Tally>;
}

function tally(counts: Partial<Tally>, kind: keyof Tally): void {
  counts[kind] = (counts[kind] ?? 0) + 1;
}

const COUNTED: Record<string, keyof Tally | undefined> = {
  [CORRECTION.name]: "corrections",
  [TURN.name]: "choices",
  [VOICE_OWNER.name]: "choices",
  [MERGE.name]: "choices",
  [SPEAKER_COUNT.name]: "choices",
  [RECORDING.name]: "choices",
  [TRACK.name]: "choices",
  [CHAT.name]: "messages",
};

type Importing = IDBPTransaction<Schema, ("runs" | "windows" | "records")[], "readwrite">;

/** Merges all of a file with what is stored, or none of it. Where the two differ, what is stored stays in use. */
export async function importData(file: Blob): Promise<ImportSummary> {
  const { runs, records } = await readBackup(file);
  const summary: ImportSummary = { added: {}, kept: {} };
  const transaction = (await database()).transaction(["runs", "windows", "records"], "readwrite");
  const sameSource = (a: Run, b: Run) => JSON.stringify(a.source) === JSON.stringify(b.source);
  const groups: Backup["runs"][] = [];
  for (const run of runs) {
    const group = groups.find(([first]) => first?.recipe.translate === run.recipe.translate && sameSource(first, run));
    if (!group?.push(run)) groups.push([run]);
  }
  const steps = records.filter(({ kind }) => kind === STEP.name);
  const theirs = await withoutOutranking(transaction, records);
  if (theirs.length < records.length) summary.kept.choices = records.length - theirs.length;
  await Promise.all([
    transaction.done,
    ...groups.map((group) => mergeRuns(transaction, group, summary)),
    // The steps go first, since they say which of the others count.
    ...[...steps, ...theirs.filter(({ kind }) => kind !== STEP.name)].map((record) =>
      mergeRecord(transaction, record, summary),
    ),
  ]);
  changes.post({ type: "everything" });
  return summary;
}

/** A name for all of a recording would hide the names that the user has given to its voices since. */
async function withoutOutranking(transaction: Importing, records: StoredRecord[]): Promise<StoredRecord[]> {
  const store = transaction.objectStore("records");
  const hides = async ({ origin, projectId, kind, id, value }: StoredRecord) => {
    if (kind !== TURN.name || TURN.schema.safeParse(value).data?.range) return false;
    if (await store.getKey([origin, projectId, kind, id])) return false;
    const owners = await store.getAll(startingWith(origin, projectId, VOICE_OWNER.name));
    const isInFile = (owner: StoredRecord) =>
      records.some((other) => other.kind === owner.kind && other.id === owner.id);
    return owners.some((owner) => VOICE_OWNER.schema.safeParse(owner.value).data?.assetId === id && !isInFile(owner));
  };
  const hiding = await Promise.all(records.map(hides));
  return records.filter((_, index) => !hiding[index]);
}

/** `runs` are those of one recording's transcript, or of its translation. */
async function mergeRuns(transaction: Importing, runs: Backup["runs"], summary: ImportSummary): Promise<void> {
  const [{ source, recipe }] = runs as [Backup["runs"][number]];
  const [runStore, windowStore] = [transaction.objectStore("runs"), transaction.objectStore("windows")];
  const stored = await runStore.index("source").getAll([source.origin, source.projectId, source.assetId]);
  const own = chooseRuns(stored, recipe).main;
  const theirs = chooseRuns(runs, recipe);
  const isOutranked = own !== undefined && !own.draft && own.id !== theirs.main?.id;
  let added = false;
  for (const { windows, ...run } of runs) {
    const twin = stored.find(({ id }) => id === run.id);
    const adds = (a: Run, b: Run) => totalLength(subtractRanges(a.covered, b.covered)) > 0;
    if (twin && (!adds(run, twin) || adds(twin, run))) continue;
    const askedAt = Math.max(run.askedAt, twin?.askedAt ?? run.askedAt);
    const isOwn = own !== undefined && run.id === own.id;
    await runStore.put({
      ...run,
      draft: run.draft && (twin?.draft ?? true),
      askedAt: isOwn && !own.draft ? own.askedAt : isOutranked ? Math.min(askedAt, own.askedAt - 1) : askedAt,
    });
    await windowStore.delete(startingWith(run.id));
    await Promise.all(windows.map((window) => windowStore.put({ ...window, runId: run.id })));
    added ||= windows.length > 0 && theirs.layers.some(({ id }) => id === run.id);
  }
  if (added) tally(isOutranked ? summary.kept : summary.added, recipe.translate ? "translations" : "transcripts");
}

async function mergeRecord(transaction: Importing, record: StoredRecord, summary: ImportSummary): Promise<void> {
  const { origin, projectId, kind, id, value } = record;
  const message = kind === CHAT.name && CHAT.schema.safeParse(value).data;
  // A panel would take up a call that was under way, and no file may start one.
  if (message && isUnfinished(message)) return;
  const store = transaction.objectStore("records");
  const own = await store.get([origin, projectId, kind, id]);
  const counted = COUNTED[kind];
  const isBlanked = message && !isDeleted(message) && isDeleted(CHAT.schema.safeParse(own?.value).data);
  if (!own || isBlanked) {
    const stepId = z.object({ step: z.string() }).safeParse(value).data?.step;
    const step = stepId ? await store.get([origin, projectId, STEP.name, stepId]) : undefined;
    const { state = "done" } = STEP.schema.safeParse(step?.value).data ?? {};
    if (state !== "dropped") await store.put(record);
    if (counted && state === "done") tally(summary.added, counted);
  } else if (kind === PROJECT.name) {
    const [mine, theirs] = [own.value, value].map((project) => PROJECT.schema.safeParse(project).data);
    if (mine && theirs)
      await store.put({ ...own, value: { ...theirs, ...mine, names: { ...theirs.names, ...mine.names } } });
  } else if (counted === "choices" && JSON.stringify(own.value) !== JSON.stringify(value)) tally(summary.kept, counted);
}
