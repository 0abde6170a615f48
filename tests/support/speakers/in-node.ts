import { readFileSync } from "node:fs";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { cutWindows } from "@/lib/audio/windows";
import { hubPath } from "@/lib/models/catalogue";
import { SEGMENTATION_MODEL } from "@/lib/models/speaker-models";
import { type Excerpt, listenTo, type SpeakerModels } from "@/lib/speech/speakers/listen";
import { VoiceModel } from "@/lib/speech/speakers/voice-model";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { nodePool } from "../inference/node-pool";
import { asChunks } from "../whisper/read-audio";
import { cachedVoiceModel } from "./models";

/** The real models, with the segmentation on onnxruntime's native build. */
export async function loadSpeakerModels(): Promise<SpeakerModels> {
  const path = await cachedHubFile(hubPath(SEGMENTATION_MODEL, SEGMENTATION_MODEL.files[0].name));
  const session = await InferenceSession.create(path, { intraOpNumThreads: 1 });
  const voices = new VoiceModel(await nodePool(), readFileSync(cachedVoiceModel()));
  return {
    embed: (samples) => voices.embed(samples),
    segment: async (samples) =>
      (await session.run({ input_values: new Tensor(samples, [1, 1, samples.length]) })).logits.data as Float32Array,
  };
}

export async function hearAll(samples: Float32Array, models: SpeakerModels): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  for await (const window of cutWindows(asChunks(samples))) excerpts.push(...(await listenTo(window, models)));
  return excerpts;
}
