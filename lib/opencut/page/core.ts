import type { Note } from "@/lib/timeline/snapshot";

// The parts of OpenCut's insides that we use. Its objects have more fields than these, which every change keeps.

export interface Element {
  id: string;
  type: string;
  name: string;
  startTime: number;
  duration: number;
  trimStart: number;
  trimEnd: number;
  mediaId?: string;
  retime?: { rate: number; maintainPitch?: boolean };
  isSourceAudioEnabled?: boolean;
  animations?: Record<string, unknown>;
  params?: Record<string, unknown>;
  /** Decoded sound, which cannot be saved. */
  buffer?: AudioBuffer;
  scribe?: Note;
  [field: string]: unknown;
}

export interface RawTrack {
  id: string;
  type: string;
  name: string;
  elements: Element[];
  muted?: boolean;
  hidden?: boolean;
  scribe?: Note;
  /** On the main track only. */
  scribeShelf?: Record<string, ShelvedElement>;
  /** On the main track only: the ids of the plans applied to the scene, oldest first. */
  scribeApplied?: string[];
}

/** A piece that a cut removed, with what it takes to put it back. */
export interface ShelvedElement {
  element: Element;
  /** Its track without the clips. Absent for the main track, which always exists. */
  home?: { group: "overlay" | "audio"; index: number; track: RawTrack };
}

export interface Tracks {
  overlay: RawTrack[];
  main: RawTrack;
  audio: RawTrack[];
}

export interface RawBookmark {
  time: number;
  duration?: number;
  note?: string;
  color?: string;
}

export interface Scene {
  id: string;
  name: string;
  isMain: boolean;
  tracks: Tracks;
  bookmarks: RawBookmark[];
  createdAt: Date;
  updatedAt: Date;
}

export interface Project {
  metadata: { id: string; name: string; updatedAt: Date };
  version?: number;
  settings: {
    /** A plain number in forks of older commits, whose times are seconds. */
    fps: { numerator: number; denominator: number } | number;
    canvasSize: { width: number; height: number };
    originalCanvasSize?: { width: number; height: number } | null;
  };
}

export interface MediaAsset {
  id: string;
  name: string;
  type: "video" | "audio" | "image";
  file: File;
  url?: string;
  duration?: number;
  width?: number;
  height?: number;
  /** Whole, and unknown after a reload, as is `hasAudio`. */
  fps?: number;
  hasAudio?: boolean;
}

export interface Command {
  execute(): void;
  undo(): void;
  redo(): void;
}

export interface ExportRequest {
  options: { includeAudio?: boolean };
  onProgress?(update: { progress: number }): void;
  onCancel?(): boolean;
}

export interface ExportResult {
  success: boolean;
  cancelled?: boolean;
  error?: string;
}

type Unsubscribe = () => void;

interface Manager {
  subscribe(listener: () => void): Unsubscribe;
}

/** OpenCut's `EditorCore`. Optional members are missing from some forks. */
export interface Core {
  project: Manager & {
    getActiveOrNull(): Project | null;
    getIsLoading?(): boolean;
    getExportState(): { isExporting: boolean };
    /** The project list, which has each project as this tab last listed or saved it. */
    getSavedProjects(): Project["metadata"][];
    updateSettings(update: { settings: Partial<Project["settings"]>; pushHistory: false }): Promise<void>;
  };
  save: {
    /** Resolves whether or not the project was stored. */
    flush(): Promise<void>;
    getIsDirty(): boolean;
  };
  media: Manager & {
    getAssets(): MediaAsset[];
    isLoadingMedia?(): boolean;
    addMediaAsset(request: { projectId: string; asset: Omit<MediaAsset, "id"> }): Promise<MediaAsset | null>;
  };
  scenes: Manager & {
    /** Throws while there is none. */
    getActiveScene(): Scene;
    getScenes(): Scene[];
    setScenes(update: { scenes: Scene[]; activeSceneId: string }): void;
    switchToScene(target: { sceneId: string }): Promise<void>;
  };
  timeline: Manager & { updateTracks(tracks: Tracks): void; getTotalDuration(): number };
  playback: Manager & {
    getCurrentTime(): number;
    getIsPlaying(): boolean;
    seek(target: { time: number }): void;
    play(): void;
    pause(): void;
  };
  selection: {
    getSelectedElements(): { trackId: string; elementId: string }[];
    setSelectedElements(selection: { elements: { trackId: string; elementId: string }[] }): void;
  };
  command: {
    isRippleEnabled: boolean;
    /** The steps that can be undone, oldest first. */
    history: { command: Command }[];
    execute(request: { command: Command }): void;
    registerReactor(reactor: () => void): void;
    undo(): void;
    redo(): void;
  };
  /** Its `exportProject` reaches the rest of the editor through `this.editor`. */
  renderer: { exportProject(request: ExportRequest): Promise<ExportResult> };
}

/** From the top of the timeline to the bottom. Forks of older commits keep them as one list already. */
export function listTracks(tracks: Tracks | RawTrack[]): RawTrack[] {
  return Array.isArray(tracks) ? tracks : [...tracks.overlay, tracks.main, ...tracks.audio];
}

export function mapTracks(tracks: Tracks, change: (track: RawTrack) => RawTrack): Tracks {
  return { ...tracks, overlay: tracks.overlay.map(change), main: change(tracks.main), audio: tracks.audio.map(change) };
}

export const rateOf = (element: Element): number => element.retime?.rate || 1;
