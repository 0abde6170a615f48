import { exposeWorker } from "@/lib/messaging/worker-handle";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import { openAudioFile } from "./audio-file";
import { NoAudioTrackError } from "./media-error";

async function classify(file: File): Promise<RecordingKind | "soundless"> {
  try {
    (await openAudioFile(file)).close();
    return "speech";
  } catch (error) {
    if (error instanceof NoAudioTrackError) return "soundless";
    throw error;
  }
}

const classifier = { classify };
export type Classifier = typeof classifier;

exposeWorker(classifier);
