import type { SpeechWindow } from "@/lib/audio/speech-window";
import { startPool } from "@/lib/inference/cpu/start-pool";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { CatalogueEntry } from "@/lib/models/catalogue";
import { readStoredModel } from "@/lib/models/model-store";
import { SEGMENTATION_MODEL, VOICE_MODEL } from "@/lib/models/speaker-models";
import { listenTo, type SpeakerModels } from "./listen";
import { loadModels } from "./models";

async function bytesOf({ id }: CatalogueEntry): Promise<Uint8Array> {
  const [file] = (await readStoredModel(id)).files.values();
  return new Uint8Array(await (file as Blob).arrayBuffer());
}

async function load(): Promise<SpeakerModels> {
  return loadModels(...(await Promise.all([startPool(1), bytesOf(SEGMENTATION_MODEL), bytesOf(VOICE_MODEL)])));
}

let loading: Promise<SpeakerModels> | undefined;

async function listen(window: SpeechWindow) {
  loading ??= load();
  return listenTo(window, await loading);
}

export type SpeakersWorker = typeof listen;
exposeWorker(listen);
