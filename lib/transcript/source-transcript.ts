import type { Envelope } from "./envelope";
import { subtractRanges, totalLength } from "./ranges";
import type { TimeRange } from "./time-range";
import type { Unwritten } from "./unwritten";
import type { Word } from "./word";

/** All that is known of one asset's speech, in seconds of that asset. */
export interface SourceTranscript {
  /** In order, with the user's corrections applied. */
  words: readonly Word[];
  /** From the asset's start. Zero where nothing has been transcribed. */
  envelope: Envelope;
  /** The stretches that have been transcribed, in order. */
  covered: readonly TimeRange[];
  /** Where a voice has no words, in order. */
  unwritten?: readonly Unwritten[];
  /** Set when all of it that can be read has been. */
  complete?: boolean;
  /** What the user should be told about the file. */
  notices?: readonly string[];
}

/** By asset id. */
export type SourceTranscripts = ReadonlyMap<string, SourceTranscript>;

/** Containers and decoders disagree a little on where a recording begins and ends. */
export const NEGLIGIBLE_SECONDS = 0.25;

/** The parts of these ranges that have yet to be transcribed. */
export function untranscribed(source: SourceTranscript | undefined, ranges: readonly TimeRange[]): TimeRange[] {
  if (source?.complete) return [];
  const rest = subtractRanges(ranges, source?.covered ?? []);
  return totalLength(rest) > NEGLIGIBLE_SECONDS ? rest : [];
}
