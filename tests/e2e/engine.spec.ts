import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import type { Word } from "@/lib/transcript/word";
import { EXTENSION_PATH } from "@/scripts/lib/build";
import { startHeadless } from "@/scripts/lib/headless";
import { countErrors } from "../bench/error-rate";
import { SOFTWARE_GRAPHICS } from "../support/editor-driver";
import { inChromium, WITHOUT_VNNI } from "../support/inference/in-chromium";
import { overLimit } from "../support/inference/operator-errors";
import { speech } from "../support/speech";
import { readAudio } from "../support/whisper/read-audio";

const builtFiles = () => readdirSync(EXTENSION_PATH, { recursive: true, encoding: "utf8" });

test("the build has one onnxruntime-web and no CDN address", () => {
  const files = builtFiles();
  expect(files.filter((file) => /ort-wasm.*\.wasm$/.test(file))).toHaveLength(1);
  const texts = files
    .filter((file) => /\.(m?js|html|css|json)$/.test(file))
    .map((file) => readFileSync(join(EXTENSION_PATH, file), "utf8"));
  const found = (pattern: RegExp) => [...new Set(texts.flatMap((text) => text.match(pattern) ?? []))];
  expect(found(/ort-wasm-simd-threaded(\.\w+)?(?=-[\w-]{8}\.wasm)/g)).toEqual(["ort-wasm-simd-threaded.jspi"]);
  expect(found(/jsdelivr|unpkg\.com|cdnjs|esm\.sh|skypack|\/\/cdn\./g)).toEqual([]);
});

for (const args of [[], [WITHOUT_VNNI]]) {
  test(`the kernels give what plain float code gives, on three threads ${args}`, async () => {
    test.skip(args.length > 0 && process.arch !== "x64", "Only x86 has that instruction to lose.");
    const worker = await inChromium(join(import.meta.dirname, "../support/inference/operator-errors.ts"), args);
    const { paired, errors } = await worker.call("errorsOnThreads", 3).finally(() => worker.close());
    if (args.length > 0) expect(paired).toBe(true);
    expect(errors.length).toBeGreaterThan(30);
    expect(overLimit(errors)).toEqual([]);
  });
}

test("Small, in the built extension, writes a recording of several windows", async () => {
  const session = await startHeadless();
  try {
    const { audio, text } = speech("long");
    const { fullText, words } = await session.transcribe(audio, { modelId: "whisper-small" });
    expect(countErrors(text, fullText, "en").errors).toBeLessThanOrEqual(3);
    expect(words.filter(({ start, end }, at) => end <= start || start < (words[at - 1]?.end ?? 0))).toEqual([]);
  } finally {
    await session.close();
  }
});

test("the WebGPU back end gives the words and times of the CPU's, and is not chosen on a software adapter", async () => {
  const session = await startHeadless({ args: SOFTWARE_GRAPHICS });
  try {
    const onCpu = await session.transcribe(speech("long").audio, { modelId: "whisper-tiny" });
    expect(onCpu.backend).toBe("wasm");

    // No setting forces a software adapter, so the built worker is called as the engine would call it.
    const samples = [...readAudio("-i", speech("short").audio, "-t", "1.9")];
    const worker = builtFiles().find((file) => /speech\.worker-.*\.js$/.test(file));
    const wordsOn = (backend: string): Promise<Word[]> =>
      session.page.evaluate(
        async ({ path, backend, samples }) => {
          const worker = new Worker(path, { type: "module" });
          const call = (method: string, ...values: unknown[]) =>
            new Promise((resolve, reject) => {
              worker.onmessage = ({ data }) =>
                data.id && (data.type === "RAW" ? resolve(data.value) : reject(data.value.value.message));
              const argumentList = values.map((value) => ({ type: "RAW", value }));
              worker.postMessage({ id: method, type: "APPLY", path: [method], argumentList });
            });
          await call("load", "whisper-tiny", backend, 1);
          const window = { start: 0, samples: Float32Array.from(samples) };
          const options = { translate: true, terms: [] };
          const { words } = await call("transcribe", window, options, { language: "en", hesitations: [] });
          worker.terminate();
          return words;
        },
        { path: `/${worker}`, backend, samples },
      );
    const [cpu, gpu] = [await wordsOn("wasm"), await wordsOn("webgpu")];
    expect(gpu.map(({ text }) => text).join(" ")).toMatch(/^Welcome to the kitchen\.?$/i);
    for (const [index, { start, end }] of gpu.entries()) {
      expect(Math.abs(start - cpu[index].start) + Math.abs(end - cpu[index].end)).toBeLessThan(0.1);
    }
  } finally {
    await session.close();
  }
});
