import type { IDBPTransaction, StoreNames } from "idb";
import { upgradeFormat1 } from "./format-1/upgrade";
import type { Schema, StoredRecord, StoredWindow } from "./schema";

/** A database or an exported file, in whatever format. Its runs come with their windows' times and languages. */
export interface StoredData<Run = unknown> {
  runs: Run[];
  records: StoredRecord[];
}

/** The step from each format to the next, starting at format 1. None changes a window. */
const STEPS: ((data: StoredData) => StoredData)[] = [upgradeFormat1];

export function upgrade(data: StoredData, format: number): StoredData {
  return STEPS.slice(format - 1).reduce((upgraded, step) => step(upgraded), data);
}

type Upgrading = IDBPTransaction<Schema, StoreNames<Schema>[], "versionchange">;

export async function upgradeDatabase(transaction: Upgrading, format: number): Promise<void> {
  const [runStore, recordStore] = [transaction.objectStore("runs"), transaction.objectStore("records")];
  const runs = [];
  for (const run of await runStore.getAll()) {
    const stored = await transaction.objectStore("windows").getAll(IDBKeyRange.bound([run.id], [run.id, []]));
    runs.push({ ...run, windows: stored.map(outline) });
  }
  const upgraded = upgrade({ runs, records: await recordStore.getAll() }, format) as StoredData<(typeof runs)[number]>;
  await recordStore.clear();
  for (const { windows: _, ...run } of upgraded.runs) await runStore.put(run);
  for (const record of upgraded.records) await recordStore.put(record);
}

/** Hundreds of hours may be stored, so only what the steps need is held. */
function outline({ start, end, words }: StoredWindow) {
  return { start, end, words: [...new Set(words.map(({ language }) => language))].map((language) => ({ language })) };
}
