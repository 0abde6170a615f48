import { expect, test } from "vitest";
import { isInvented } from "@/lib/speech/whisper/judge";
import type { Reading } from "@/lib/speech/whisper/whisper";

/** "Thank you." as turbo writes it, which has no use for the no-speech token. */
const thanks = (english: number, firstToken: number) =>
  ({
    whole: { noSpeech: 1e-10, odds: Float32Array.of(english) },
    probabilities: [firstToken, 0.99, 0.95, 0.95],
    words: [{}, {}],
    passage: { sound: new Float32Array(100).fill(1) },
    ended: true,
  }) as Reading;

test("turbo's thanks are dropped when it guessed at them, as on music, and kept when they were said", () => {
  expect(isInvented(thanks(0.73, 0.17))).toBe(true);
  expect(isInvented(thanks(0.73, 0.85))).toBe(false);
  expect(isInvented(thanks(0.97, 0.17))).toBe(false);
});
