/** Timeline times are whole ticks. */
export const TICKS_PER_SECOND = 120_000;

export const toTicks = (seconds: number): number => Math.round(seconds * TICKS_PER_SECOND);
export const toSeconds = (ticks: number): number => ticks / TICKS_PER_SECOND;

/** The look of a text clip, in OpenCut's units. */
export interface TextLook {
  fontFamily: string;
  /** The size in pixels is `fontSize * canvas height / 90`. */
  fontSize: number;
  bold: boolean;
  color: string;
  /** Canvas pixels from the centre. */
  x: number;
  y: number;
  box: { color: string; paddingX: number; paddingY: number; cornerRadius: number } | null;
}

/** Plain data of ours, kept on a track or clip inside the project, so that it follows undo, split and reload. */
export type Note = Record<string, unknown>;

export interface Clip {
  id: string;
  kind: "video" | "audio" | "image" | "text" | "other";
  name: string;
  start: number;
  duration: number;
  /** Source ticks = `trimStart + (timeline ticks - start) * rate`. */
  trimStart: number;
  trimEnd: number;
  rate: number;
  /** Absent for text, effects and library sounds. */
  assetId?: string;
  /** Whether its sound plays: false when it or its track is muted, its sound was separated, or it has none. */
  audible: boolean;
  /** The clip's volume, without its keyframes. */
  gainDecibels: number;
  /** Whether it has keyframes. */
  animated: boolean;
  /** Equal for two clips that differ only in id, name, start, duration and trim. */
  style: string;
  text?: { content: string; look: TextLook };
  note?: Note;
}

export interface Track {
  id: string;
  name: string;
  kind: "video" | "audio" | "text" | "other";
  isMain: boolean;
  /** In order of start. */
  clips: Clip[];
  note?: Note;
}

export interface Bookmark {
  time: number;
  duration?: number;
  note?: string;
}

/** One scene at one moment, the same for every shape of OpenCut. */
export interface TimelineSnapshot {
  projectId: string;
  sceneId: string;
  sceneName: string;
  /** Changes whenever the scene's tracks or bookmarks do. */
  revision: string;
  canvas: { width: number; height: number };
  fps: { numerator: number; denominator: number };
  tracks: Track[];
  bookmarks: Bookmark[];
  /** The ids of the plans that stand in any scene of the project: the latest 500 of each scene. */
  applied: string[];
}
