import type { Pool } from "@/lib/inference/cpu/pool";
import type { SpeakerModels } from "./listen";
import { SegmentationModel } from "./segmentation-model";
import { VoiceModel } from "./voice-model";

/** From their files as they were downloaded. */
export function loadModels(pool: Pool, segmentationFile: Uint8Array, voiceFile: Uint8Array): SpeakerModels {
  const [segmentation, voices] = [new SegmentationModel(pool, segmentationFile), new VoiceModel(pool, voiceFile)];
  return { segment: (samples) => segmentation.segment(samples), embed: (samples) => voices.embed(samples) };
}
