import type { TimeRange } from "./time-range";

/** A stretch with a voice in it and no words, in seconds of its source. */
export interface Unwritten extends TimeRange {
  /** Set when the model heard which language it is. */
  language?: string;
}

/** In seconds. A shorter one is most likely a hesitation, and a longer one is missed speech. */
export const LONGEST_HESITATION = 1.5;

export const isMissedSpeech = ({ start, end, language }: Unwritten) =>
  language !== undefined || end - start > LONGEST_HESITATION;
