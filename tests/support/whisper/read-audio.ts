import { execFileSync } from "node:child_process";
import { type AudioChunk, SAMPLE_RATE } from "@/lib/audio/speech-window";

const FFMPEG = process.env.FFMPEG_PATH ?? "ffmpeg";

/** 16 kHz mono samples from ffmpeg, given its input and filter arguments. */
export function readAudio(...args: string[]): Float32Array {
  const output = ["-ac", "1", "-ar", String(SAMPLE_RATE), "-f", "f32le", "-"];
  const bytes = execFileSync(FFMPEG, ["-v", "error", ...args, ...output], { maxBuffer: 2 ** 30 });
  return new Float32Array(new Uint8Array(bytes).buffer);
}

export async function* asChunks(samples: Float32Array): AsyncGenerator<AudioChunk> {
  yield { start: 0, samples };
}
