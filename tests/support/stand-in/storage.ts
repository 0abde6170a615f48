import { openDB, unwrap } from "idb";
import type { MediaAsset, Project, Scene } from "@/lib/opencut/page/core";

export type WholeProject = Project & { scenes: Scene[]; currentSceneId: string };

const open = (name: string, store: string) =>
  openDB(name, 1, { upgrade: (created) => void created.createObjectStore(store, { keyPath: "id" }) });

const PROJECTS = ["video-editor-projects", "projects"] as const;
const assetsOf = (projectId: string) => [`video-editor-media-${projectId}`, "media-metadata"] as const;
const folder = navigator.storage.getDirectory();

/** Like OpenCut, it does not wait for the commit, which is when a full disk shows. */
async function put([name, store]: readonly [string, string], value: object): Promise<void> {
  const database = unwrap(await open(name, store));
  const request = database.transaction(store, "readwrite").objectStore(store).put(value);
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
}

function convertDates<From, To>(project: object, convert: (date: From) => To): WholeProject {
  const { metadata, scenes } = project as WholeProject;
  const converted = <Dated extends object>(dated: Dated, ...keys: (keyof Dated)[]) => ({
    ...dated,
    ...Object.fromEntries(keys.map((key) => [key, convert(dated[key] as From)])),
  });
  return {
    ...(project as WholeProject),
    metadata: converted(metadata, "updatedAt"),
    scenes: scenes.map((scene) => converted(scene, "createdAt", "updatedAt")),
  };
}

export function saveProject(project: WholeProject): Promise<void> {
  return put(PROJECTS, { id: project.metadata.id, ...convertDates(project, (date: Date) => date.toISOString()) });
}

export async function loadProject(id: string): Promise<WholeProject | undefined> {
  const stored = await (await open(...PROJECTS)).get("projects", id);
  return stored && convertDates(stored, (date: string) => new Date(date));
}

export async function deleteProject(id: string): Promise<void> {
  await (await open(...PROJECTS)).delete("projects", id);
}

export async function saveAsset(
  projectId: string,
  { file, hasAudio: _, fps: __, ...asset }: MediaAsset,
): Promise<void> {
  const handle = await (await folder).getFileHandle(asset.id, { create: true });
  await file.stream().pipeTo(await handle.createWritable());
  await put(assetsOf(projectId), asset);
}

/** As in OpenCut, they come back in the order of their ids, and each file named by its id and with no type. */
export async function loadAssets(projectId: string): Promise<MediaAsset[]> {
  const assets: MediaAsset[] = await (await open(...assetsOf(projectId))).getAll("media-metadata");
  const fileOf = async (id: string) => (await (await folder).getFileHandle(id)).getFile();
  return Promise.all(assets.map(async (asset) => ({ ...asset, file: await fileOf(asset.id) })));
}
