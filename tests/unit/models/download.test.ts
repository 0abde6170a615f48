import "fake-indexeddb/auto";
import { Float16Array } from "@petamoriken/float16";
import { beforeEach, expect, test, vi } from "vitest";
import { downloadModel } from "@/lib/models/download";
import { deleteModel, isModelStored, listStoredModels, readModel } from "@/lib/models/model-store";
import { joinWords } from "@/lib/transcript/word";
import { CpuLayers } from "@/lib/whisper/graphs/cpu-layers";
import { TUNING } from "@/lib/whisper/tuning";
import { Whisper } from "@/lib/whisper/whisper";
import { speech } from "../../support/speech";
import { generateTurbo } from "../../support/whisper/generated-turbo";
import { nodeBackend, transcribeSamples } from "../../support/whisper/node-engine";
import { readAudio } from "../../support/whisper/read-audio";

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

/** Stands in for the mirror, and returns the offsets from which the weights were asked for. */
function serve({ served = weights, ranges = true } = {}): number[] {
  const starts: number[] = [];
  vi.stubGlobal("fetch", async (url: URL, { headers }) => {
    const name = url.pathname.replace(`/${info.repository}/resolve/${info.revision}/`, "");
    if (name !== "model.safetensors") return new Response(files[name]);
    const start = Number(/\d+/.exec(headers.Range ?? "0"));
    starts.push(start);
    return ranges && start > 0 ? new Response(served.subarray(start), { status: 206 }) : new Response(served);
  });
  return starts;
}

const download = (source: string | File[] = MIRROR) => downloadModel(info, source, () => {});

beforeEach(() => deleteModel(info.id));

test("a checkpoint in turbo's form is stored from a folder, and runs with its own token ids", async () => {
  await download(Object.entries(files).map(([name, bytes]) => new File([bytes], name)));
  const whisper = await Whisper.create(await readModel(info.id), nodeBackend(CpuLayers), TUNING[info.id]);
  const words = await transcribeSamples(whisper, readAudio("-i", speech("short").audio, "-t", "1.7"));
  expect(joinWords(words)).toBe("Hello world");
  expect(words[0].language).toBe("yue");
});

test.each([true, false])(
  "a download that breaks off is not used, and goes on from there (ranges: %s)",
  async (ranges) => {
    serve({ served: weights.subarray(0, 2_000_000) });
    await expect(download()).rejects.toThrow("broke off");
    await expect(readModel(info.id)).rejects.toThrow("not downloaded");
    expect(await listStoredModels()).toMatchObject([{ id: info.id, complete: false }]);

    const starts = serve({ ranges });
    await download();
    expect(starts.at(-1)).toBeGreaterThan(1_900_000);
    expect(await isModelStored(info.id)).toBe(true);
  },
);

test.each([20, weights.length - 5])("with byte %i damaged nothing is used, and trying again works", async (at) => {
  serve({ served: Buffer.from(weights).fill(0x55, at, at + 1) });
  await expect(download()).rejects.toThrow("damaged");
  expect(await isModelStored(info.id)).toBe(false);
  serve();
  await download();
  expect(await isModelStored(info.id)).toBe(true);
});

test("a wrong source is named", async () => {
  vi.stubGlobal("fetch", async () => new Response(null, { status: 404 }));
  await expect(download()).rejects.toThrow("127.0.0.1:9 answered 404 for config.json");
  await expect(download([new File(["{}"], "config.json")])).rejects.toThrow("no complete model.safetensors");
});
