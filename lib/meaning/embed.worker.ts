import { env, type FeatureExtractionPipeline, pipeline } from "@huggingface/transformers";
import { setUpRuntime } from "@/lib/inference/onnx-runtime";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import { MEANING_MODEL } from "@/lib/models/catalogue";
import { readStoredModel } from "@/lib/models/model-store";

setUpRuntime();
// The library reads the files that we stored and checked, and has no way to the network.
Object.assign(env, {
  allowRemoteModels: false,
  allowLocalModels: true,
  useBrowserCache: false,
  useWasmCache: false,
  async fetch(path: string | URL) {
    const { files } = await readStoredModel(MEANING_MODEL.id);
    const file = files.get(String(path).split(`${MEANING_MODEL.repository}/`).at(-1) ?? "");
    return new Response(file, { status: file ? 200 : 404 });
  },
});

let loading: Promise<FeatureExtractionPipeline> | undefined;

/** A vector of length one for each text. */
async function embed(texts: string[]): Promise<Float32Array[]> {
  loading ??= pipeline("feature-extraction", MEANING_MODEL.repository, { dtype: "q8", device: "wasm" });
  const vectors = (await (await loading)(texts, { pooling: "mean", normalize: true })).data as Float32Array;
  const size = vectors.length / texts.length;
  return texts.map((_, index) => vectors.slice(index * size, (index + 1) * size));
}

export type EmbedWorker = typeof embed;
exposeWorker(embed);
