import "fake-indexeddb/auto";
import { createHash } from "node:crypto";
import { Float16Array } from "@petamoriken/float16";
import { beforeEach, expect, test, vi } from "vitest";
import { HUB_URL, MEANING_MODEL } from "@/lib/models/catalogue";
import { downloadModel } from "@/lib/models/download";
import { deleteModel, findStoredModel, isModelStored, readPieces, readStoredModel } from "@/lib/models/model-store";
import { Models } from "@/lib/speech/models";
import { joinWords } from "@/lib/transcript/word";
import { nodePool } from "../../support/inference/node-pool";
import { speech } from "../../support/speech";
import { generateTurbo } from "../../support/whisper/generated-turbo";
import { readAudio } from "../../support/whisper/read-audio";
import { transcribeSamples } from "../../support/whisper/transcribe-samples";

const { info, files } = await generateTurbo();
const MIRROR = "http://127.0.0.1:9/";
const weights = files["model.safetensors"];

// Node 20 has no Float16Array.
vi.stubGlobal(
  "Float16Array",
  class extends Float32Array {
    constructor(bytes: ArrayBuffer) {
      super(new Float16Array(bytes));
    }
  },
);

vi.stubGlobal("caches", { has: async () => false });

/** Stands in for the mirror, which answers 403 from `refusedFrom` on. Returns each request for the weights or ONNX. */
function serve({ served = files, ranges = true, refusedFrom = Number.POSITIVE_INFINITY } = {}) {
  const requests: { url: string; start: number }[] = [];
  vi.stubGlobal("fetch", async (url: URL, { headers }) => {
    const name = url.pathname.split("/").at(-1);
    if (name.endsWith(".json")) return new Response(served[name]);
    const start = Number(/\d+/.exec(headers.Range ?? "0"));
    requests.push({ url: url.href, start });
    if (start >= refusedFrom) return new Response(null, { status: 403 });
    const from = ranges ? start : 0;
    return new Response(served[name].subarray(from, refusedFrom), { status: from > 0 ? 206 : 200 });
  });
  return requests;
}

const withByteChanged = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);

const download = (source: string | File[] = MIRROR) => downloadModel(info, source, () => {});

beforeEach(() => deleteModel(info.id));

test("a checkpoint in turbo's form is stored from a folder, and runs with its own token ids", async () => {
  await download(Object.entries(files).map(([name, bytes]) => new File([bytes], name)));
  const whisper = await new Models({ has: isModelStored, read: readStoredModel }, await nodePool()).whisper(info.id);
  const words = await transcribeSamples(whisper, readAudio("-i", speech("short").audio, "-t", "1.7"));
  expect(joinWords(words)).toBe("Hello world");
  expect(words[0].language).toBe("yue");
});

test.each([true, false])("a stopped download is not used, and goes on at the byte (ranges: %s)", async (ranges) => {
  // This lies inside the largest tensor.
  const refusedFrom = weights.length - 1_000_001;
  serve({ refusedFrom });
  await expect(download()).rejects.toMatchObject({ code: "download-refused" });
  await expect(readStoredModel(info.id)).rejects.toMatchObject({ code: "model-missing" });
  expect(await findStoredModel(info.id)).toMatchObject({ complete: false });

  const requests = serve({ ranges });
  await download();
  expect(requests.map(({ start }) => start)).toEqual([0, refusedFrom]);
  expect(await isModelStored(info.id)).toBe(true);
  expect(await readPieces(info.id)).toEqual([]);
});

test.each([
  ["config.json", 5],
  ["model.safetensors", 20],
  ["model.safetensors", weights.length - 5],
])("with %s damaged at byte %i nothing is used, and trying again works", async (name, at) => {
  serve({ served: { ...files, [name]: withByteChanged(files[name], at) } });
  await expect(download()).rejects.toMatchObject({ code: "model-damaged", message: expect.stringContaining(name) });
  expect(await isModelStored(info.id)).toBe(false);
  serve();
  await download();
  expect(await isModelStored(info.id)).toBe(true);
});

test("a folder without the model is named", async () => {
  await expect(download([new File(["{}"], "config.json")])).rejects.toMatchObject({
    code: "model-missing",
    message: expect.stringContaining("no complete model.safetensors"),
  });
});

test.each([
  ["QuotaExceededError", 9e9, "storage-full"],
  ["DataError", 1e5, "storage-full"],
  ["DataError", 9e9, "storage-failed"],
])("a write that fails with %s and %d bytes free is %s", async (name, free, code) => {
  serve();
  vi.stubGlobal("navigator", { storage: { estimate: async () => ({ usage: 3e7, quota: 3e7 + free }) } });
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementationOnce(() => {
    throw new DOMException("", name);
  });
  await expect(download()).rejects.toMatchObject({ code });
});

test("a small model from another host is only an entry, and a mirror can stand in for that host", async () => {
  const onnx = Buffer.alloc(5000, "voice");
  const sha256 = createHash("sha256").update(onnx).digest("hex");
  const entry = {
    id: MEANING_MODEL.id,
    hub: "https://makers.example/models",
    repository: "makers/voice",
    revision: "v1",
    downloadBytes: onnx.length,
    files: [{ name: "onnx/voice.onnx", bytes: onnx.length, sha256 }],
  };
  const first = serve({ served: { "voice.onnx": withByteChanged(onnx, 7) }, refusedFrom: 3000 });
  await expect(downloadModel(entry, HUB_URL, () => {})).rejects.toMatchObject({ code: "download-refused" });
  expect(first[0].url).toBe("https://makers.example/models/makers/voice/resolve/v1/onnx/voice.onnx");

  const later = serve({ served: { "voice.onnx": onnx } });
  await expect(downloadModel(entry, MIRROR, () => {})).rejects.toMatchObject({ code: "model-damaged" });
  await downloadModel(entry, MIRROR, () => {});
  const url = `${MIRROR}makers/voice/resolve/v1/onnx/voice.onnx`;
  expect(later).toEqual([
    { url, start: 3000 },
    { url, start: 0 },
  ]);
  const stored = await readStoredModel(entry.id);
  expect(await stored.files.get("onnx/voice.onnx")?.text()).toBe(onnx.toString());
});
