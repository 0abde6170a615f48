import { join } from "node:path";
import { AutoProcessor, env, WhisperForConditionalGeneration } from "@huggingface/transformers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { soundOf } from "@/lib/audio/voice";
import { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import { logMel, logMelTensors } from "@/lib/speech/whisper/log-mel";
import { TUNING, withoutShortcuts } from "@/lib/speech/whisper/tuning";
import { Whisper } from "@/lib/speech/whisper/whisper";
import { MODEL_CACHE, startModelMirror } from "@/scripts/lib/model-mirror";
import { nodePool } from "../../../support/inference/node-pool";
import { speech } from "../../../support/speech";
import { readHubModel } from "../../../support/whisper/hub-model";
import { readAudio } from "../../../support/whisper/read-audio";

const REFERENCE = "Xenova/whisper-tiny";
const samples = readAudio("-i", speech("short").audio);
const mirror = await startModelMirror();
const pool = await nodePool();
let features: Float32Array;
let tokens: number[];

beforeAll(async () => {
  Object.assign(env, {
    remoteHost: mirror.url,
    cacheDir: join(MODEL_CACHE, "../transformers"),
    allowLocalModels: false,
  });
  const { input_features } = await (await AutoProcessor.from_pretrained(REFERENCE))(samples);
  const model = await WhisperForConditionalGeneration.from_pretrained(REFERENCE, { dtype: "fp32" });
  const generated = await model.generate({ inputs: input_features, language: "en", task: "transcribe" });
  features = input_features.data;
  tokens = generated.tolist()[0].map(Number);
}, 600_000);
afterAll(() => mirror.close());

test("our log-mel is transformers.js's", async () => {
  const { data } = await logMel(new CpuBackend(pool, new Map(logMelTensors(80))), samples, 3000);
  expect(data).toHaveLength(features.length);
  const ours = (at: number) => data[(at % 3000) * 80 + Math.floor(at / 3000)];
  expect(features.reduce((worst, value, at) => Math.max(worst, Math.abs(value - ours(at))), 0)).toBeLessThan(2e-3);
});

const tuning = TUNING["whisper-tiny"];
test.each([
  ["float32", withoutShortcuts(tuning)],
  ["int8", tuning],
] as const)(
  "our tokens are transformers.js's, in %s",
  async (precision, shortcuts) => {
    const whisper = new Whisper(await readHubModel("whisper-tiny", precision), shortcuts, pool);
    const passage = { start: 0, end: samples.length / SAMPLE_RATE, samples, sound: soundOf(samples) };
    const prompt = { language: "en", translate: false, context: "", watched: [] };
    const reading = await whisper.withEncoded(passage, true, (encoded) => whisper.read(encoded, prompt));
    expect(tokens.length).toBeGreaterThan(25);
    // Theirs have the prompt and the end token too.
    expect(reading.tokens).toEqual(tokens.slice(4, -1));
  },
  600_000,
);
