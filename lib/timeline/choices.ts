import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { FoundVoices } from "@/lib/transcript/voices";

export const TRACK_ROLES = ["speech", "music", "ignore"] as const;
export type TrackRole = (typeof TRACK_ROLES)[number];

/** What the user chose for everything on a track. */
export interface TrackChoice {
  role?: TrackRole;
  speaker?: string;
}

/** Who the user says speaks. In each list a later entry beats an earlier one. */
export interface SpeakerChoices {
  /** These beat all else. Their times are source seconds. */
  namedRanges: readonly { assetId: string; range: TimeRange; name: string }[];
  /** Each is for the voice that speaks most in its `sample`. */
  namedVoices: readonly { assetId: string; sample: readonly TimeRange[]; toldApart: boolean; name: string }[];
  /** By asset id, for all of a recording, whatever its voices are called. */
  speakerNames: ReadonlyMap<string, string>;
}

/** What is known of the recordings besides their words. The maps are by `Recording.assetId`. */
export interface RecordingChoices extends SpeakerChoices {
  /** What `classifyRecording` found. The transcript can overrule it. */
  detected: ReadonlyMap<string, RecordingKind>;
  /** The user's word on a recording, which beats all else. */
  chosen: ReadonlyMap<string, RecordingKind>;
  found: ReadonlyMap<string, FoundVoices>;
  /** By track id. */
  trackChoices: Readonly<Record<string, TrackChoice>>;
}

export const NO_CHOICES: RecordingChoices = {
  detected: new Map(),
  chosen: new Map(),
  found: new Map(),
  namedRanges: [],
  namedVoices: [],
  speakerNames: new Map(),
  trackChoices: {},
};

export const kindOfRole = (role: TrackRole): RecordingKind => (role === "ignore" ? "effect" : role);
