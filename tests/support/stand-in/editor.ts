import {
  type Core,
  type ExportRequest,
  listTracks,
  type MediaAsset,
  type Project,
  type Scene,
  type Tracks,
} from "@/lib/opencut/page/core";
import { exportSound } from "./export";
import { createHistory } from "./history";
import { createPlayback } from "./playback";
import { loadFile, loadProject, saveFile, saveProject } from "./storage";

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
  let saving: ReturnType<typeof setTimeout> | undefined;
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
    notify();
  }
  async function save(): Promise<void> {
    clearTimeout(saving);
    const saved = assets.map(({ file: _file, hasAudio: _hasAudio, ...asset }) => asset);
    if (project && !loadingMedia && activeScene()) await saveProject({ project, scenes, sceneId, assets: saved });
  }

  const editor = {
    subscribe,
    save: { flush: save },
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
      getExportState: () => exportState,
      setActiveProject(update: { project: Project }) {
        project = update.project;
        notify();
      },
      async createNewProject({ name }: { name: string }): Promise<string> {
        const scene = createScene("Main scene", true);
        const settings = { fps: { numerator: 30, denominator: 1 }, canvasSize: { width: 1920, height: 1080 } };
        const metadata = { id: crypto.randomUUID(), name };
        await saveProject({ project: { metadata, settings, version }, scenes: [scene], sceneId: scene.id, assets: [] });
        return metadata.id;
      },
      async loadProject({ id }: { id: string }): Promise<void> {
        [scenes, assets] = [[], []];
        notify();
        const saved = await loadProject(id);
        if (!saved) throw new Error(`Project ${id} not found.`);
        ({ project, scenes, sceneId } = saved);
        loadingMedia = true;
        notify();
        assets = await Promise.all(saved.assets.map(async (asset) => ({ ...asset, file: await loadFile(asset.id) })));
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
        notify();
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
      async addMediaAsset({ asset }: { asset: Omit<MediaAsset, "id"> }): Promise<MediaAsset> {
        const added = { ...asset, id: crypto.randomUUID() };
        await saveFile(added.id, added.file);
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

  subscribe(() => {
    clearTimeout(saving);
    saving = setTimeout(save, 800);
  });
  return editor satisfies Core;
}
