import { openAsBlob } from "node:fs";
import { expect, test } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { refineEdges } from "@/lib/speech/edges";
import { finish } from "@/lib/speech/finish";
import { withNeededMargins } from "@/lib/speech/gaps";
import { describeMissed } from "@/lib/speech/missed-speech";
import { Models } from "@/lib/speech/models";
import { passageOf } from "@/lib/speech/passage";
import { Transcriber } from "@/lib/speech/transcriber";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { nodePool } from "../../support/inference/node-pool";
import { speech } from "../../support/speech";
import { hubStore, transcribeWindows } from "../../support/speech-models";
import { speak } from "../../support/timeline";
import { readAudio } from "../../support/whisper/read-audio";

test("with only the listener, Automatic names the language and marks its speech", async () => {
  const store = hubStore(["whisper-tiny"], "int8", async (path) => openAsBlob(await cachedHubFile(path)));
  const transcriber = new Transcriber("auto", new Models(store, await nodePool()));
  const samples = readAudio("-i", speech("guest").audio);
  expect(await transcriber.findLanguage([{ start: 0, samples }])).toBe("en");
  expect(await transcriber.findLanguage([{ start: 0, samples: new Float32Array(SAMPLE_RATE) }])).toBeUndefined();
  expect(await transcribeWindows(transcriber, samples)).toMatchObject([{ words: [], unwritten: [{ language: "en" }] }]);
});

/** A hum of 125 Hz in each of these seconds. */
function humming(...sounds: [number, number][]) {
  const samples = Float32Array.from({ length: 5 * SAMPLE_RATE }, (_, at) =>
    sounds.some(([start, end]) => at >= start * SAMPLE_RATE && at < end * SAMPLE_RATE) ? ((at % 128) - 64) / 400 : 0,
  );
  return passageOf({ start: 0, samples });
}
const near = (start: number, end: number) => ({ start: expect.closeTo(start, 1), end: expect.closeTo(end, 1) });

test("rough times move to the edges of their sounds", () => {
  const rough = [[{ start: 0.85, end: 1.4 }], [{ start: 2.1, end: 2.7 }]];
  expect(refineEdges(rough, humming([1, 1.5], [2, 2.5]), 0.1)).toEqual([near(1, 1.5), near(2, 2.5)]);
});

test("a filler gets its whole sound, a hum without a word is kept, and a margin's words are not", () => {
  const [word] = speak("word");
  const words = [
    { ...word, start: 0.2, end: 0.6 },
    { ...word, filler: true as const, start: 1.7, end: 1.8 },
  ];
  const result = finish({ words, missed: [] }, humming([0.2, 0.6], [1.5, 2.1], [3, 3.4]), { start: 1, end: 5 });
  expect(result).toMatchObject({ words: [near(1.5, 2.1)], unwritten: [near(3, 3.4)] });
});

test("a margin is heard only where a sentence may run on", () => {
  const passage = humming([0.5, 0.9], [1.1, 2], [4.5, 5]);
  expect(withNeededMargins(passage, { start: 1, end: 3.5 })).toMatchObject({ start: 0, end: 3.5 });
});

test("laughter alone gives no words", () => {
  const wordsOf = (text: string) => finish({ words: speak(text), missed: [] }, humming(), { start: 0, end: 5 }).words;
  expect(wordsOf("Hahaha. Hehehe")).toEqual([]);
  expect(wordsOf("Haha, he said.")).toHaveLength(3);
});

test.each([
  [
    "whisper-small",
    "gu",
    "Speech in Gujarati at 00:03 has no words. Try the Large v3 Turbo model (whisper-large-v3-turbo).",
  ],
  ["parakeet", "ja", "Speech in Japanese at 00:03 has no words. Try the Small model (whisper-small)."],
  ["whisper-base", undefined, "A voice at 00:03 has no words. Try the Parakeet model (parakeet)."],
])("what %s missed in %s is told with the model to try", (model, language, notice) => {
  expect(
    describeMissed(
      [
        { start: 1, end: 1.4 },
        { start: 3, end: 9, language },
      ],
      model,
      "en",
    ),
  ).toEqual([notice]);
});
