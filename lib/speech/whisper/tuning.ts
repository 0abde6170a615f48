import type { WhisperId } from "@/lib/models/catalogue";

/** What was measured for one model: see docs/performance.md. */
export interface Tuning {
  /** After this many encoder layers, this share of the audio's frames is left. One after the last spares only the decoder. */
  merges: readonly (readonly [layers: number, share: number])[];
  /** One frame stands for this many frames of the padding that fills a short window to 30 s. */
  paddingStride: number;
  /** How many frames after a sound the alignment heads attend to it. */
  attentionLag: number;
  /** How many windows are under way at once. Those that find no memory free wait, and join as others end. */
  windowsAtOnce: number;
}

export const TUNING: Record<WhisperId, Tuning> = {
  "whisper-tiny": {
    merges: [
      [2, 0.75],
      [4, 0.5],
    ],
    paddingStride: 16,
    attentionLag: 3,
    windowsAtOnce: 12,
  },
  "whisper-base": {
    merges: [
      [3, 0.75],
      [6, 0.5],
    ],
    paddingStride: 16,
    attentionLag: -1,
    windowsAtOnce: 8,
  },
  "whisper-small": {
    merges: [
      [2, 0.66],
      [5, 0.5],
    ],
    paddingStride: 16,
    attentionLag: -1,
    windowsAtOnce: 8,
  },
  "whisper-large-v3-turbo": { merges: [], paddingStride: 16, attentionLag: -3, windowsAtOnce: 3 },
};

/** Every frame computed, as OpenAI's code does. */
export const withoutShortcuts = (tuning: Tuning): Tuning => ({ ...tuning, merges: [], paddingStride: 1 });
