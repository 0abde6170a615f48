import type { RecordingKind } from "@/lib/transcript/recording-kind";

export const TRACK_ROLES = ["speech", "music", "ignore"] as const;
export type TrackRole = (typeof TRACK_ROLES)[number];

/** What the user chose for everything on a track. */
export interface TrackChoice {
  role?: TrackRole;
  speaker?: string;
}

/** What is known of the recordings besides their words. The maps are by `Recording.assetId`. */
export interface RecordingChoices {
  /** What `classifyRecording` found. The transcript can overrule it. */
  detected: ReadonlyMap<string, RecordingKind>;
  /** The user's word on a recording, which beats all else. */
  chosen: ReadonlyMap<string, RecordingKind>;
  speakerNames: ReadonlyMap<string, string>;
  /** By track id. */
  trackChoices: Readonly<Record<string, TrackChoice>>;
}

export const NO_CHOICES: RecordingChoices = {
  detected: new Map(),
  chosen: new Map(),
  speakerNames: new Map(),
  trackChoices: {},
};

export const kindOfRole = (role: TrackRole): RecordingKind => (role === "ignore" ? "effect" : role);
