import { InferenceSession } from "onnxruntime-node";
import { expect, test } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { soundOf } from "@/lib/audio/voice";
import { GpuBackend } from "@/lib/inference/gpu/gpu-backend";
import { isRightAndFaster } from "@/lib/speech/gpu-check";
import { TUNING } from "@/lib/speech/whisper/tuning";
import { Whisper } from "@/lib/speech/whisper/whisper";
import { nodePool } from "../../../support/inference/node-pool";
import { speech } from "../../../support/speech";
import { readHubModel } from "../../../support/whisper/hub-model";
import { readAudio } from "../../../support/whisper/read-audio";

// A software adapter takes minutes over full windows, so the same graphs run on the native runtime here.
test("the GPU's graphs give the CPU's words and times for full windows at once, merged and not", async () => {
  const [model, pool] = await Promise.all([readHubModel("whisper-tiny", "int8"), nodePool()]);
  const extra = { session: { x64quantprecision: "1" } };
  const gpu = new GpuBackend(model.tensors, (graph, options) => InferenceSession.create(graph, { ...options, extra }));
  const recording = readAudio("-i", speech("long").audio);
  const wordsOf = async (whisper: Whisper) => {
    const readings = [0, 30].map((start) => {
      const samples = recording.subarray(start * SAMPLE_RATE, (start + 30) * SAMPLE_RATE);
      const prompt = { language: "en", translate: false, context: "", watched: [] };
      const passage = { start, end: start + 30, samples, sound: soundOf(samples) };
      return whisper.withEncoded(passage, start > 0, (encoded) => whisper.read(encoded, prompt));
    });
    return (await Promise.all(readings)).flatMap(({ words }) => words);
  };
  const onCpu = await wordsOf(new Whisper(model, TUNING["whisper-tiny"], pool));
  const onGpu = await wordsOf(new Whisper(model, TUNING["whisper-tiny"], pool, gpu));
  expect(onCpu.length).toBeGreaterThan(100);
  expect(isRightAndFaster({ words: onGpu, seconds: 0 }, { words: onCpu, seconds: 1 })).toBe(true);
});
