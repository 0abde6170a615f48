import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";

export interface CueWord extends Pick<Word, "text" | "spaceBefore" | "language" | "start" | "end"> {
  speaker?: string;
  trackId?: string;
}

/** One caption or subtitle. */
export interface Cue<W extends CueWord = CueWord> extends TimeRange {
  lines: W[][];
  /** Two people at once, with a line each. */
  dialogue: boolean;
}
