import "fake-indexeddb/auto";
import { expect, test, vi } from "vitest";
import type { BackendName } from "@/lib/inference/operators";
import { SpeechEngine } from "@/lib/speech/engine";
import { inOrder } from "@/lib/speech/window-order";

interface Gpu {
  /** The CPU takes 10. */
  seconds?: number;
  text?: string;
  /** The count of runs after which its device is lost. */
  lostAfter?: number;
  info?: object;
}

/** A new machine each time, with an engine whose workers take scripted times. */
function machineWith({ seconds = 1, text = "word", lostAfter = Infinity, info }: Gpu) {
  const adapter = { info: info ?? { vendor: crypto.randomUUID() } };
  vi.stubGlobal("navigator", { hardwareConcurrency: 2, gpu: { requestAdapter: async () => adapter } });
  let clock = 0;
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  const loads: BackendName[] = [];
  let gpuRuns = 0;
  const engine = new SpeechEngine(() => {
    let onGpu = false;
    const remote = {
      async load(_: string, backend: BackendName) {
        loads.push(backend);
        onGpu = backend === "webgpu";
      },
      async transcribe({ start }: { start: number }) {
        if (onGpu && ++gpuRuns > lostAfter) throw new Error("The device was lost.");
        clock += 1000 * (onGpu ? seconds : 10);
        const words = Array(12).fill({ text: onGpu ? text : "word", start: 0 });
        return { start, words, language: "en" };
      },
    };
    return { call: (use) => use(remote), end() {}, ended: false };
  });

  /** Runs a job of 30 windows, checks that each was answered once and rightly, and says where it ended. */
  async function run(backend: "auto" | "wasm" = "auto"): Promise<BackendName> {
    const { signal } = new AbortController();
    const windows = Array.from({ length: 30 }, (_, start) => ({ start, samples: new Float32Array() }));
    const model = await engine.load("whisper-small", { backend, signal });
    const answered = [];
    for await (const { start, words } of model.recognize(
      ReadableStream.from(windows),
      { translate: false, terms: [] },
      signal,
    )) {
      answered.push([start, words[0].text]);
    }
    expect(answered).toEqual(windows.map(({ start }) => [start, "word"]));
    const { backend: last } = model;
    engine.release();
    return last;
  }
  return { run, loads };
}

test("a GPU that is right and faster is checked once, then used from the start, unless the user says no", async () => {
  const { run, loads } = machineWith({});
  expect([await run(), await run(), await run("wasm")]).toEqual(["webgpu", "webgpu", "wasm"]);
  expect(loads).toEqual(["wasm", "webgpu", "webgpu", "wasm"]);
});

test.each([
  ["slower", { seconds: 12 }],
  ["wrong", { text: "gibberish" }],
  ["lost during the check", { lostAfter: 0 }],
  ["lost during the job", { lostAfter: 3 }],
])("a GPU that is %s costs no window and is not tried again", async (_, gpu) => {
  const { run, loads } = machineWith(gpu);
  expect([await run(), await run()]).toEqual(["wasm", "wasm"]);
  expect(loads).toEqual(["wasm", "webgpu", "wasm", "wasm"]);
});

test.each([{ isFallbackAdapter: true }, { architecture: "swiftshader" }])(
  "a software adapter is never tried: %o",
  async (info) => {
    const { run, loads } = machineWith({ info });
    await run();
    expect(loads).toEqual(["wasm"]);
  },
);

test("windows go alone until the language is known, then three at once, and are answered in order", async () => {
  const windows = Array.from({ length: 7 }, (_, start) => ({ start, samples: new Float32Array() }));
  const log: string[] = [];
  const results = inOrder(ReadableStream.from(windows), {}, 3, async ({ start }, { language = "?" }) => {
    log.push(`${start} in ${language}`);
    // Later windows end sooner.
    await new Promise((resolve) => setTimeout(resolve, 7 - start));
    return { start, end: start + 1, words: [], language: [undefined, "en", "de"][start] };
  });
  for await (const { start } of results) log.push(`${start} done`);
  expect(log.join(", ")).toBe(
    "0 in ?, 0 done, 1 in ?, 1 done, 2 in en, 3 in en, 4 in en, 2 done, 5 in de, 3 done, 6 in de, 4 done, 5 done, 6 done",
  );
});
