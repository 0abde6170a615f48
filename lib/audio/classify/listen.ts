import type { InputAudioTrack } from "mediabunny";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { TimeRange } from "@/lib/transcript/time-range";
import { openAudioFile } from "../audio-file";
import { readPcm } from "../decode";
import { NoAudioTrackError } from "../media-error";
import { toSpeechChunks } from "../speech-chunks";
import { judgeSound } from "./judge";
import { RATE } from "./spectrogram";
import network from "./weights.json";

async function readStretch(track: InputAudioTrack, range: TimeRange): Promise<Float32Array> {
  const stretch = new Float32Array(Math.round((range.end - range.start) * RATE));
  let length = 0;
  for await (const { samples } of toSpeechChunks(readPcm(track, range), range.start, RATE)) {
    const fitting = samples.subarray(0, stretch.length - length);
    stretch.set(fitting, length);
    length += fitting.length;
  }
  return stretch.subarray(0, length);
}

/** The worker's side of `classifyRecording`. */
export async function listen(file: Blob): Promise<RecordingKind | "soundless"> {
  try {
    const { track, duration, close } = await openAudioFile(file);
    return await judgeSound((range) => readStretch(track, range), duration, network).finally(close);
  } catch (error) {
    if (error instanceof NoAudioTrackError) return "soundless";
    throw error;
  }
}
