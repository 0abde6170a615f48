import { readFileSync } from "node:fs";
import { cutWindows } from "@/lib/audio/windows";
import { hubPath } from "@/lib/models/catalogue";
import { SEGMENTATION_MODEL } from "@/lib/models/speaker-models";
import { type Excerpt, listenTo, type SpeakerModels } from "@/lib/speech/speakers/listen";
import { loadModels } from "@/lib/speech/speakers/models";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { nodePool } from "../inference/node-pool";
import { asChunks } from "../whisper/read-audio";
import { cachedVoiceModel } from "./models";

export const cachedSegmentationModel = () =>
  cachedHubFile(hubPath(SEGMENTATION_MODEL, SEGMENTATION_MODEL.files[0].name));

export async function loadSpeakerModels(): Promise<SpeakerModels> {
  return loadModels(await nodePool(), readFileSync(await cachedSegmentationModel()), readFileSync(cachedVoiceModel()));
}

export async function hearAll(samples: Float32Array, models: SpeakerModels): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  for await (const window of cutWindows(asChunks(samples))) excerpts.push(...(await listenTo(window, models)));
  return excerpts;
}
