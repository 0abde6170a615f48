import {
  type Core,
  type ExportRequest,
  listTracks,
  type MediaAsset,
  type Project,
  type Scene,
  type Tracks,
} from "@/lib/opencut/page/core";
import { createAutosave } from "./autosave";
import { exportSound } from "./export";
import { createHistory } from "./history";
import { createPlayback } from "./playback";
import { deleteProject, loadAssets, loadProject, saveAsset, saveProject } from "./storage";

function createScene(name: string, isMain: boolean): Scene {
  const main = {
    id: crypto.randomUUID(),
    type: "video",
    name: "Main Track",
    elements: [],
    muted: false,
    hidden: false,
  };
  const now = new Date();
  const tracks = { overlay: [], main, audio: [] };
  return { id: crypto.randomUUID(), name, isMain, tracks, bookmarks: [], createdAt: now, updatedAt: now };
}

/** Has the surface of OpenCut's `EditorCore` that the extension and the tests' driver use, with its traps. */
export function createEditor(version: number) {
  let project: Project | null = null;
  let scenes: Scene[] = [];
  let sceneId = "";
  let assets: MediaAsset[] = [];
  let selected: { trackId: string; elementId: string }[] = [];
  let loadingMedia = false;
  let savedProjects: Project["metadata"][] = [];
  const exportState = { isExporting: false };

  const listeners = new Set<() => void>();
  const notify = () => {
    for (const listener of listeners) listener();
  };
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };

  const activeScene = () => scenes.find(({ id }) => id === sceneId);
  function getActiveScene(): Scene {
    const scene = activeScene();
    if (!scene) throw new Error("No active scene.");
    return scene;
  }
  function getTotalDuration(): number {
    const elements = listTracks(activeScene()?.tracks ?? []).flatMap((track) => track.elements);
    return elements.reduce((end, { startTime, duration }) => Math.max(end, startTime + duration), 0);
  }
  /** Writes to whichever scene is active. */
  function updateTracks(tracks: Tracks): void {
    scenes = scenes.map((scene) => (scene.id === sceneId ? { ...scene, tracks, updatedAt: new Date() } : scene));
    edit();
  }
  function edit(): void {
    if (project) project = { ...project, metadata: { ...project.metadata, updatedAt: new Date() } };
    autosave.markDirty();
    notify();
  }
  /** Writes this tab's whole copy over whatever is stored. */
  const autosave = createAutosave(async () => {
    if (!project || !activeScene()) return;
    const metadata = { ...project.metadata, updatedAt: new Date() };
    await saveProject({ ...project, metadata, scenes, currentSceneId: sceneId });
    if (project.metadata.id === metadata.id) project = { ...project, metadata };
    savedProjects = [metadata, ...savedProjects.filter(({ id }) => id !== metadata.id)];
  });

  const editor = {
    subscribe,
    save: autosave,
    command: createHistory({ read: () => activeScene()?.tracks, write: updateTracks }),
    playback: { subscribe, ...createPlayback(getTotalDuration, notify) },
    timeline: { subscribe, updateTracks, getTotalDuration },
    selection: {
      getSelectedElements: () => selected,
      setSelectedElements({ elements }: { elements: typeof selected }) {
        selected = elements;
      },
    },
    project: {
      subscribe,
      getActiveOrNull: () => project,
      getSavedProjects: () => savedProjects,
      getExportState: () => exportState,
      setActiveProject(update: { project: Project }) {
        project = update.project;
        notify();
      },
      async updateSettings({ settings }: { settings: Partial<Project["settings"]> }) {
        if (project) project = { ...project, settings: { ...project.settings, ...settings } };
        edit();
      },
      deleteProjects: async ({ ids }: { ids: string[] }) => void (await Promise.all(ids.map(deleteProject))),
      async createNewProject({ name }: { name: string }): Promise<string> {
        const scene = createScene("Main scene", true);
        const settings = { fps: { numerator: 30, denominator: 1 }, canvasSize: { width: 1920, height: 1080 } };
        const metadata = { id: crypto.randomUUID(), name, updatedAt: new Date() };
        await saveProject({ metadata, settings, version, scenes: [scene], currentSceneId: scene.id });
        return metadata.id;
      },
      async loadProject({ id }: { id: string }): Promise<void> {
        [scenes, assets] = [[], []];
        notify();
        const saved = await loadProject(id);
        if (!saved) throw new Error(`Project ${id} not found.`);
        ({ scenes, currentSceneId: sceneId, ...project } = saved);
        loadingMedia = true;
        notify();
        assets = await loadAssets(id);
        loadingMedia = false;
        notify();
      },
      async export(request: ExportRequest) {
        exportState.isExporting = true;
        const result = await editor.renderer.exportProject(request);
        exportState.isExporting = false;
        return result;
      },
    },
    scenes: {
      subscribe,
      getActiveScene,
      getScenes: () => scenes,
      setScenes(update: { scenes: Scene[]; activeSceneId: string }) {
        [scenes, sceneId] = [update.scenes, update.activeSceneId];
        edit();
      },
      switchToScene: async (target: { sceneId: string }) =>
        editor.scenes.setScenes({ scenes, activeSceneId: target.sceneId }),
    },
    media: {
      subscribe,
      getAssets: () => assets,
      isLoadingMedia: () => loadingMedia,
      setAssets(update: { assets: MediaAsset[] }) {
        assets = update.assets;
        notify();
      },
      async addMediaAsset({ projectId, asset }: { projectId: string; asset: Omit<MediaAsset, "id"> }) {
        const added = { ...asset, id: crypto.randomUUID() };
        try {
          await saveAsset(projectId, added);
        } catch {
          return null;
        }
        editor.media.setAssets({ assets: [...assets, added] });
        return added;
      },
    },
    renderer: {
      async exportProject(this: unknown, _request: ExportRequest) {
        const { scenes, media, timeline } = (this as { editor: Core }).editor;
        const buffer = await exportSound(
          scenes.getActiveScene().tracks,
          media.getAssets(),
          timeline.getTotalDuration(),
        );
        return { success: true, buffer };
      },
    },
  };

  Object.assign(editor.renderer, { editor });
  return editor satisfies Core;
}
