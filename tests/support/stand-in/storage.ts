import { openDB } from "idb";
import type { MediaAsset, Project, Scene } from "@/lib/opencut/page/core";

export interface SavedProject {
  project: Project;
  scenes: Scene[];
  sceneId: string;
  assets: Omit<MediaAsset, "file">[];
}

const database = openDB("stand-in", 1, { upgrade: (created) => void created.createObjectStore("projects") });
const folder = navigator.storage.getDirectory();

export async function saveProject(saved: SavedProject): Promise<void> {
  await (await database).put("projects", saved, saved.project.metadata.id);
}

export async function loadProject(id: string): Promise<SavedProject | undefined> {
  return (await database).get("projects", id);
}

export async function saveFile(assetId: string, file: File): Promise<void> {
  const handle = await (await folder).getFileHandle(assetId, { create: true });
  await file.stream().pipeTo(await handle.createWritable());
}

/** As in OpenCut, the file comes back named by its id and with no type. */
export async function loadFile(assetId: string): Promise<File> {
  return (await (await folder).getFileHandle(assetId)).getFile();
}
