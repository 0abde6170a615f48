import { changes } from "./changes";
import { CHAT_KIND } from "./chats";
import { database, startingWith } from "./database";
import type { Project, Source } from "./run";

export interface StoredAsset {
  source: Source;
  name: string;
  duration: number;
  models: string[];
  complete: boolean;
}

export interface StoredProject extends Project {
  /** Known once something in it has been transcribed. */
  name?: string;
  assets: StoredAsset[];
  chatMessages: number;
  /** Corrections, speakers, caption styles and the like. */
  otherRecords: number;
}

/** Reads no words, so it is quick however much is stored. */
export async function listStoredProjects(): Promise<StoredProject[]> {
  const db = await database();
  const [runs, recordKeys] = await Promise.all([db.getAll("runs"), db.getAllKeys("records")]);
  const projects = new Map<string, StoredProject>();
  const entryFor = ({ origin, projectId }: Project) => {
    const key = JSON.stringify([origin, projectId]);
    const entry = projects.get(key) ?? { origin, projectId, assets: [], chatMessages: 0, otherRecords: 0 };
    projects.set(key, entry);
    return entry;
  };

  for (const { source, recipe, ...run } of runs.sort((a, b) => b.chosenAt - a.chosenAt)) {
    const project = entryFor(source);
    project.name ??= run.projectName;
    let asset = project.assets.find((known) => known.source.assetId === source.assetId);
    if (!asset) {
      asset = { source, name: run.assetName, duration: run.duration, models: [], complete: false };
      project.assets.push(asset);
    }
    if (!asset.models.includes(recipe.model)) asset.models.push(recipe.model);
    asset.complete ||= run.complete && !recipe.passages;
  }
  for (const [origin, projectId, kind] of recordKeys) {
    entryFor({ origin, projectId })[kind === CHAT_KIND ? "chatMessages" : "otherRecords"]++;
  }
  return [...projects.values()];
}

export function deleteTranscript({ origin, projectId, assetId }: Source): Promise<void> {
  return deleteUnder([origin, projectId, assetId], { records: false });
}

export function deleteProjectData({ origin, projectId }: Project): Promise<void> {
  return deleteUnder([origin, projectId], { records: true });
}

/** Settings, keys and models stay. */
export function deleteAllProjectData(): Promise<void> {
  return deleteUnder([], { records: true });
}

async function deleteUnder(prefix: string[], { records }: { records: boolean }): Promise<void> {
  const transaction = (await database()).transaction(["runs", "windows", "records"], "readwrite");
  const runs = transaction.objectStore("runs");
  const ids = await runs.index("source").getAllKeys(startingWith(...prefix));
  await Promise.all([
    transaction.done,
    records && transaction.objectStore("records").delete(startingWith(...prefix)),
    ...ids.flatMap((id) => [runs.delete(id), transaction.objectStore("windows").delete(startingWith(id))]),
  ]);
  changes.post({ type: "everything" });
}
