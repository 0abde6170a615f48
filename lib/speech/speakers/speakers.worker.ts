import { InferenceSession, Tensor } from "onnxruntime-web/jspi";
import type { SpeechWindow } from "@/lib/audio/speech-window";
import { startPool } from "@/lib/inference/cpu/start-pool";
import { setUpRuntime } from "@/lib/inference/onnx-runtime";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { CatalogueEntry } from "@/lib/models/catalogue";
import { readStoredModel } from "@/lib/models/model-store";
import { SEGMENTATION_MODEL, VOICE_MODEL } from "@/lib/models/speaker-models";
import { listenTo, type SpeakerModels } from "./listen";
import { VoiceModel } from "./voice-model";

async function bytesOf({ id }: CatalogueEntry): Promise<Uint8Array> {
  const [file] = (await readStoredModel(id)).files.values();
  return new Uint8Array(await (file as Blob).arrayBuffer());
}

async function load(): Promise<SpeakerModels> {
  setUpRuntime(1);
  const [session, voices] = await Promise.all([
    bytesOf(SEGMENTATION_MODEL).then((bytes) => InferenceSession.create(bytes, { executionProviders: ["wasm"] })),
    Promise.all([startPool(1), bytesOf(VOICE_MODEL)]).then(([pool, bytes]) => new VoiceModel(pool, bytes)),
  ]);
  return {
    async segment(samples) {
      const { logits } = await session.run({ input_values: new Tensor(samples, [1, 1, samples.length]) });
      return logits?.data as Float32Array;
    },
    embed: (samples) => voices.embed(samples),
  };
}

let loading: Promise<SpeakerModels> | undefined;

async function listen(window: SpeechWindow) {
  loading ??= load();
  return listenTo(window, await loading);
}

export type SpeakersWorker = typeof listen;
exposeWorker(listen);
