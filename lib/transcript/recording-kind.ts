export const RECORDING_KINDS = ["speech", "music", "effect"] as const;

/**
 * Only speech is transcribed. Music stays in one piece through a cut. An effect is any other sound, and is cut in step
 * with the picture.
 */
export type RecordingKind = (typeof RECORDING_KINDS)[number];
