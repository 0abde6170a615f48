import type { SpeechWindow } from "@/lib/audio/speech-window";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Unwritten } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";

/** Part of a run's identity: raise it when the same audio would give other words. */
export const ENGINE_VERSION = 1;

export interface RecognizeOptions {
  /** Detected for each window when absent. */
  language?: string;
  /** Write English, whatever is spoken. */
  translate: boolean;
  /** Names and terms that steer the spelling. */
  terms: readonly string[];
}

export interface WindowResult extends TimeRange {
  /** Empty for silence and music. */
  words: Word[];
  /** In order. */
  unwritten?: Unwritten[];
}

/** Anything that turns windows into words. It pulls windows as it needs them and answers each one, in order. An answered window's samples may be gone. */
export interface Recognizer {
  recognize(
    windows: AsyncIterable<SpeechWindow>,
    options: RecognizeOptions,
    signal: AbortSignal,
  ): AsyncIterable<WindowResult>;
}
