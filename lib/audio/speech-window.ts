/** The rate that every speech model takes. */
export const SAMPLE_RATE = 16_000;

/** Mono audio at `SAMPLE_RATE`, as loud as it was recorded. */
export interface AudioChunk {
  /** In seconds of the source. */
  start: number;
  samples: Float32Array;
}

/** How much of the sound on either side comes with a window, in seconds. */
export const MARGIN = 2;

/** At most 30 s, cut where it is quiet, and starting on a whole 10 ms so that envelopes line up. */
export interface SpeechWindow extends AudioChunk {
  /** The sound on either side, which tells whether a sentence goes on. Its words belong to other windows. */
  before?: Float32Array;
  after?: Float32Array;
}
