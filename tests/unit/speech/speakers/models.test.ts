import { InferenceSession, Tensor } from "onnxruntime-node";
import { beforeAll, expect, test } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { findVoices } from "@/lib/speech/speakers/find-voices";
import { listenTo, type SpeakerModels } from "@/lib/speech/speakers/listen";
import { likeness } from "@/lib/transcript/voice-print";
import { voiceIn } from "@/lib/transcript/voices";
import reference from "@/tests/fixtures/voice-prints.json";
import { cachedSegmentationModel, hearAll, loadSpeakerModels } from "@/tests/support/speakers/in-node";
import { speech } from "@/tests/support/speech";
import { readAudio } from "@/tests/support/whisper/read-audio";

const SLOW = 180_000;
let models: SpeakerModels;
beforeAll(async () => {
  models = await loadSpeakerModels();
}, SLOW);

const partOf = (name: "short" | "guest" | "long", start: number, end: number) =>
  readAudio("-i", speech(name).audio).slice(start * SAMPLE_RATE, end * SAMPLE_RATE);

test.for(["short", "guest"] as const)(
  "the voice model gives PyTorch's numbers for %s",
  { timeout: SLOW },
  async (name) => {
    expect(likeness(await models.embed(partOf(name, 0.5, 3.5)), reference[name])).toBeGreaterThan(0.985);
  },
);

test("the segmentation gives onnxruntime's probabilities", { timeout: SLOW }, async () => {
  const samples = Float32Array.from([...partOf("short", 0, 5), ...partOf("guest", 0.6, 5.123)]);
  const session = await InferenceSession.create(await cachedSegmentationModel());
  const { logits } = await session.run({ input_values: new Tensor(samples, [1, 1, samples.length]) });
  const odds = (await models.segment(samples)).map(Math.exp);
  expect(odds).toHaveLength(logits.size);
  const totalAt = (at: number) => odds.subarray(at - (at % 7), at - (at % 7) + 7).reduce((sum, value) => sum + value);
  const error = odds.reduce(
    (sum, value, at) => sum + Math.abs(value / totalAt(at) - Math.exp(Number(logits.data[at]))),
    0,
  );
  expect(error / logits.dims[1]).toBeLessThan(0.04);
});

test("two people who leave no pause are told apart, and one is one", { timeout: SLOW }, async () => {
  const parts = [
    partOf("short", 2.14, 4.68),
    partOf("guest", 5.22, 7.67),
    partOf("short", 5.28, 8.24),
    partOf("guest", 0.8, 4.62),
  ];
  const excerpts = await hearAll(Float32Array.from(parts.flatMap((part) => [...part])), models);
  const [found] = findVoices([{ covered: [], excerpts }]);
  let start = 0;
  const voices = parts.map(({ length }) => {
    const end = start + length / SAMPLE_RATE;
    const edges = [start + 0.3, end - 0.4].map((time) => voiceIn(found, [{ start: time, end: time + 0.1 }]));
    start = end;
    return edges;
  });
  expect(voices.flat()).toEqual([0, 0, 1, 1, 0, 0, 1, 1]);

  const alone = await hearAll(partOf("long", 0, 25), models);
  expect(findVoices([{ covered: [], excerpts: alone }])[0].voices).toHaveLength(1);
});

test("silence, a hiss and a scrap of sound have no voices", { timeout: SLOW }, async () => {
  const hiss = readAudio("-f", "lavfi", "-i", "anoisesrc=duration=3:amplitude=0.05:seed=1");
  for (const samples of [new Float32Array(3 * SAMPLE_RATE), hiss, partOf("short", 0.6, 0.65), new Float32Array()]) {
    expect(await listenTo({ start: 0, samples }, models)).toEqual([]);
  }
  expect(findVoices([{ covered: [], excerpts: [] }], 2)).toEqual([{ covered: [], voices: [], turns: [] }]);
});
