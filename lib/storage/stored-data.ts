import type { IDBPObjectStore } from "idb";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import { deletedMessage } from "./message";
import type { ProjectKey, Source } from "./project-key";
import { CHAT, PHRASES, PROJECT, VOICES } from "./record-kinds";
import { readRecord } from "./records";
import { chooseRuns } from "./run-choice";
import type { Schema } from "./schema";
import { phraseKeys } from "./voices";

export interface StoredAsset {
  source: Source;
  name: string;
  duration: number;
  /** The model of its transcript. Absent when it has only a translation. */
  model?: string;
  complete: boolean;
  translated: boolean;
}

export interface StoredProject extends ProjectKey {
  /** As it was called when the panel last showed it, and when that was. */
  name?: string;
  usedAt?: number;
  assets: StoredAsset[];
  chatMessages: number;
  /** Corrections, speakers and the like. */
  otherRecords: number;
}

/** The one last used comes first. It reads no words, so it is quick however much is stored. */
export async function listStoredProjects(): Promise<StoredProject[]> {
  const db = await database();
  const [allRuns, recordKeys] = await Promise.all([db.getAll("runs"), db.getAllKeys("records")]);
  const projects = new Map<string, StoredProject>();
  const entryFor = ({ origin, projectId }: ProjectKey) => {
    const key = JSON.stringify([origin, projectId]);
    const entry = projects.get(key) ?? { origin, projectId, assets: [], chatMessages: 0, otherRecords: 0 };
    projects.set(key, entry);
    return entry;
  };

  const runs = allRuns.filter(({ covered }) => covered.length > 0);
  for (const { source, duration } of runs) {
    const project = entryFor(source);
    if (project.assets.some((known) => known.source.assetId === source.assetId)) continue;
    const own = runs.filter((run) => run.source.assetId === source.assetId && entryFor(run.source) === project);
    const { main, layers } = chooseRuns(own, { translate: false });
    project.assets.push({
      source,
      name: source.assetId,
      duration,
      model: (main ?? layers.at(-1))?.recipe.model,
      complete: main?.complete ?? false,
      translated: own.some(({ recipe }) => recipe.translate),
    });
  }
  for (const [origin, projectId, kind] of recordKeys) {
    if ([PROJECT, PHRASES, VOICES].some(({ name }) => name === kind)) continue;
    entryFor({ origin, projectId })[kind === CHAT.name ? "chatMessages" : "otherRecords"]++;
  }
  for (const project of projects.values()) {
    const seen = await readRecord(project, PROJECT, "");
    Object.assign(project, { name: seen?.name, usedAt: seen?.usedAt });
    for (const asset of project.assets) asset.name = seen?.names[asset.source.assetId] ?? asset.name;
  }
  return [...projects.values()].sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0));
}

/** Whether a run or a record of the project is stored. */
export async function hasStoredData({ origin, projectId }: ProjectKey): Promise<boolean> {
  const [db, range] = [await database(), startingWith(origin, projectId)];
  return (await db.countFromIndex("runs", "source", range)) + (await db.count("records", range)) > 0;
}

/** Deletes a recording's runs and voices, and whatever in the chat repeats its words. The user's own work stays. */
export function deleteTranscript({ origin, projectId, assetId }: Source): Promise<void> {
  return deleteRuns([origin, projectId, assetId], async (records) => {
    await records.delete([origin, projectId, VOICES.name, assetId]);
    await records.delete(phraseKeys({ origin, projectId, assetId }));
    for (const record of await records.getAll(startingWith(origin, projectId, CHAT.name))) {
      if (!CHAT.schema.safeParse(record.value).data?.quotes?.includes(assetId)) continue;
      await records.put({ ...record, value: deletedMessage(record.id) });
    }
  });
}

export function deleteProjectData({ origin, projectId }: ProjectKey): Promise<void> {
  return deleteRuns([origin, projectId], (records) => records.delete(startingWith(origin, projectId)));
}

/** Settings, keys and models stay. */
export function deleteAllProjectData(): Promise<void> {
  return deleteRuns([], (records) => records.clear());
}

type RecordStore = IDBPObjectStore<Schema, ("runs" | "windows" | "records")[], "records", "readwrite">;

async function deleteRuns(prefix: string[], alongWith: (records: RecordStore) => Promise<void>): Promise<void> {
  const transaction = (await database()).transaction(["runs", "windows", "records"], "readwrite");
  const runs = transaction.objectStore("runs");
  const ids = await runs.index("source").getAllKeys(startingWith(...prefix));
  await Promise.all([
    transaction.done,
    alongWith(transaction.objectStore("records")),
    ...ids.flatMap((id) => [runs.delete(id), transaction.objectStore("windows").delete(startingWith(id))]),
  ]);
  changes.post({ type: "everything" });
}
