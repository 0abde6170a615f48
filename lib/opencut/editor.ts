import type { Plan } from "@/lib/timeline/plan";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { Progress } from "./protocol";

export interface Asset {
  id: string;
  name: string;
  type: "video" | "audio" | "image";
  /** In seconds. */
  duration?: number;
}

export interface ProjectContext {
  /** The site, as the browser reports it. */
  origin: string;
  projectId: string;
  projectName: string;
  /** OpenCut's project format, or null on a fork that has none. */
  version: number | null;
  /** Whether that version is one that we have checked writing to. */
  writable: boolean;
  assets: Asset[];
}

/** What an undo or a redo did that the open scene does not show. OpenCut has one history for all scenes. */
export interface HistoryStep {
  /** False when the history had no step that way. */
  isMade: boolean;
  /** Each is the name of a scene. */
  changedScene?: string;
  removedScene?: string;
}

export type EditorEvent =
  | { type: "context"; context: ProjectContext }
  | { type: "timeline"; timeline: TimelineSnapshot }
  /** `time` is in timeline seconds. */
  | { type: "playback"; time: number; playing: boolean };

/** Called as soon as a change is on the timeline, before it is saved. The next change may start from here. */
export type OnShown = (timeline: TimelineSnapshot) => void;

/**
 * One project in one tab. A call that fails rejects with an `EditorError`, as all do once that tab no longer shows that
 * project. `apply`, `mixDown`, `undo` and `redo` resolve only when the change has been read back from OpenCut's storage.
 */
export interface Editor {
  getContext(): Promise<ProjectContext>;
  /** Gives the object of the latest "timeline" event, for as long as nothing changes. */
  getTimeline(): Promise<TimelineSnapshot>;
  getAssetFile(assetId: string): Promise<File>;
  /** Resolves to the timeline as the change left it. */
  apply(plan: Plan, onShown?: OnShown): Promise<TimelineSnapshot>;
  /**
   * Opens a copy of the scene under that name, with its sound mixed into a file, that exports without the extension.
   * `id` is kept like a plan's. When cancelled, it rejects with the signal's reason.
   */
  mixDown(sceneName: string, progress: Progress, id?: string): Promise<void>;
  seek(seconds: number): Promise<void>;
  /** Plays from the playhead, or plays one stretch of timeline seconds and pauses. */
  play(range?: { start: number; end: number }): Promise<void>;
  pause(): Promise<void>;
  undo(onShown?: OnShown): Promise<HistoryStep>;
  redo(onShown?: OnShown): Promise<HistoryStep>;
  /** Starts with the latest event of each type. */
  subscribe(listener: (event: EditorEvent) => void, signal: AbortSignal): void;
}
