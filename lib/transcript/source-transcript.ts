import type { Envelope } from "./envelope";
import type { TimeRange } from "./time-range";
import type { Word } from "./word";

/** All that is known of one asset's speech, in seconds of that asset. */
export interface SourceTranscript {
  /** In order, with the user's corrections applied. */
  words: readonly Word[];
  /** From the asset's start. Zero where nothing has been transcribed. */
  envelope: Envelope;
  /** The stretches that have been transcribed, in order. */
  covered: readonly TimeRange[];
}

/** By asset id. */
export type SourceTranscripts = ReadonlyMap<string, SourceTranscript>;
