/** Whisper's sample rate. */
export const SAMPLE_RATE = 16_000;

/** Mono audio at `SAMPLE_RATE`, as loud as it was recorded. */
export interface AudioChunk {
  /** In seconds of the source. */
  start: number;
  samples: Float32Array;
}

/** At most 30 s, cut where it is quiet, and starting on a whole 10 ms so that envelopes line up. */
export type SpeechWindow = AudioChunk;
