import { join } from "node:path";
import { AutoProcessor, env, WhisperForConditionalGeneration } from "@huggingface/transformers";
import { Tensor } from "onnxruntime-node";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { Decoder } from "@/lib/whisper/decoder";
import { Encoder } from "@/lib/whisper/encoder";
import { CpuLayers } from "@/lib/whisper/graphs/cpu-layers";
import { Graph } from "@/lib/whisper/graphs/graph";
import { Layers } from "@/lib/whisper/graphs/layers";
import { logMel } from "@/lib/whisper/graphs/log-mel";
import { TUNING, withoutShortcuts } from "@/lib/whisper/tuning";
import { Vocabulary } from "@/lib/whisper/vocabulary";
import { MODEL_CACHE, startModelMirror } from "@/scripts/lib/model-mirror";
import { speech } from "../../support/speech";
import { nodeBackend, readCheckpoint } from "../../support/whisper/node-engine";
import { readAudio } from "../../support/whisper/read-audio";

const REFERENCE = "Xenova/whisper-tiny";
const samples = readAudio("-i", speech("short").audio);
const mirror = await startModelMirror();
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
  const graph = new Graph();
  graph.output(graph.transpose(logMel(graph, graph.input("float32", "samples"), 80), [1, 0]), "float32", "mel");
  const padded = new Float32Array(30 * SAMPLE_RATE);
  padded.set(samples);
  const { mel } = await (await nodeBackend(Layers).compile(graph)).run({ samples: new Tensor(padded) });
  expect(mel.dims).toEqual([80, 3000]);
  expect(features.reduce((worst, value, at) => Math.max(worst, Math.abs(value - mel.data[at])), 0)).toBeLessThan(2e-3);
});

const tuning = TUNING["whisper-tiny"];
test.each([
  ["float32, in a loop", "float32", nodeBackend(Layers), withoutShortcuts(tuning)],
  ["float32, a step at a time", "float32", nodeBackend(Layers, { loops: false }), withoutShortcuts(tuning)],
  ["int8, with every shortcut", "int8", nodeBackend(CpuLayers), tuning],
] as const)(
  "our tokens are transformers.js's: %s",
  async (_, precision, backend, shortcuts) => {
    const model = await readCheckpoint("whisper-tiny", precision);
    const frames = await (await Encoder.create(model, backend, shortcuts)).encode(samples);
    const prompt = new Vocabulary(model).prompt("en", "transcribe");
    const [decoded] = await (await Decoder.create(model, backend)).decode([{ frames, spans: [] }], prompt, 100);
    expect(tokens.length).toBeGreaterThan(25);
    expect([...prompt, ...decoded.tokens, model.generation.eos_token_id]).toEqual(tokens);
  },
  600_000,
);
