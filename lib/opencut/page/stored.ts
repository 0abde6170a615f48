import { openDB } from "idb";
import type { Project, Scene } from "./core";

/** A project as OpenCut stores it. Its dates are ISO strings. */
export interface StoredProject {
  metadata: { id: string; name: string; updatedAt: string };
  settings: Project["settings"];
  scenes: (Omit<Scene, "createdAt" | "updatedAt"> & { createdAt: string; updatedAt: string })[];
}

/** A read waits for the writes begun before it, so it gives only what was committed. */
async function read(name: string, store: string, key: string): Promise<unknown> {
  // Opening would create a missing database without its store, which OpenCut could then never use.
  if (!(await indexedDB.databases()).some((database) => database.name === name)) return undefined;
  const database = await openDB(name);
  return database.get(store, key).finally(() => database.close());
}

export const readStoredProject = (projectId: string) =>
  read("video-editor-projects", "projects", projectId) as Promise<StoredProject | undefined>;

export const isAssetStored = async (projectId: string, assetId: string): Promise<boolean> =>
  (await read(`video-editor-media-${projectId}`, "media-metadata", assetId)) !== undefined;
