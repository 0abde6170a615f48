import type { Bookmark, Note, TextLook } from "./snapshot";

/** A part of an existing clip at a new place. All else about the clip, keyframes included, follows from the original. */
export interface Piece {
  /** Timeline ticks from the original's start. Below zero or past its end, the piece uncovers trimmed source. */
  offset: number;
  duration: number;
  /** Where it goes on the timeline. */
  start: number;
  /** For music, whose volume keys stay with the picture: the stretches that it takes them from, in order. */
  volumeFrom?: VolumeStretch[];
  /** Replaces the original's note. */
  note?: Note;
  /** Keeps the piece inside the project under this key, for `unshelve`, instead of placing it. */
  shelf?: string;
}

/** A stretch of a piece's original, or of the piece that is kept under `shelf`, and where it goes on the timeline. */
export type VolumeStretch = Pick<Piece, "offset" | "duration" | "start" | "shelf">;

export interface TextClip {
  /** An existing clip to change, whose other fields stay. Without it, a new clip is made. */
  id?: string;
  start: number;
  duration: number;
  content: string;
  look: TextLook;
  note?: Note;
}

export type Operation =
  /** Replaces a clip by pieces of itself: none deletes it, one moves or trims it. The first placed keeps its id. */
  | { type: "slice"; clipId: string; pieces: Piece[] }
  /** Slices a shelved piece back onto its track, which is made again if it is gone. No pieces discards it. */
  | { type: "unshelve"; key: string; pieces: Piece[] }
  /** Makes these the clips of a text track, which is created above all others when the id is new. */
  | { type: "setTextTrack"; trackId: string; name: string; clips: TextClip[]; note?: Note }
  /** Puts a whole recording on the timeline: a video at the end of the main track, sound on a new track at `start` or 0. */
  | { type: "addAsset"; assetId: string; start?: number }
  | { type: "setTrackNote"; trackId: string; note: Note }
  /** `from` is the index of an existing bookmark, whose other fields stay. */
  | { type: "setBookmarks"; bookmarks: (Bookmark & { from?: number })[] };

/** A change that the bridge applies whole, as one undo step, or refuses. */
export interface Plan {
  /** Kept in the project with the change, and listed in `applied` for as long as the change stands. */
  id?: string;
  projectId: string;
  sceneId: string;
  /** The revision of the snapshot that it was made from. */
  revision: string;
  operations: Operation[];
  /** Applies the operations to a copy of the scene with this name and an empty shelf, and opens it. */
  newSceneName?: string;
}
