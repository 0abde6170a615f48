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

export type EditorEvent =
  | { type: "context"; context: ProjectContext }
  | { type: "timeline"; timeline: TimelineSnapshot }
  /** `time` is in timeline seconds. */
  | { type: "playback"; time: number; playing: boolean };

/** One project in one tab. Every call rejects, with the reason, once that tab no longer shows that project. */
export interface Editor {
  getContext(): Promise<ProjectContext>;
  getTimeline(): Promise<TimelineSnapshot>;
  getAssetFile(assetId: string): Promise<File>;
  /** Resolves to the timeline after the change. */
  apply(plan: Plan): Promise<TimelineSnapshot>;
  /** Opens a copy of the scene under that name, with its sound mixed into a file, that exports without the extension. */
  mixDown(sceneName: string, progress: Progress): Promise<void>;
  seek(seconds: number): Promise<void>;
  /** Plays from the playhead, or plays one stretch of timeline seconds and pauses. */
  play(range?: { start: number; end: number }): Promise<void>;
  pause(): Promise<void>;
  undo(): Promise<void>;
  redo(): Promise<void>;
  /** Starts with the latest event of each type. */
  subscribe(listener: (event: EditorEvent) => void, signal: AbortSignal): void;
}
