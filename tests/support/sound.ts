import { ffmpeg } from "./ffmpeg";

const RATE = 8000;

/** The left channel of a file, as ffmpeg decodes it. */
export async function readSound(path: string): Promise<Float32Array> {
  const bytes = await ffmpeg(".", `-i ${path} -vn -af pan=mono|c0=c0,aresample=${RATE}:first_pts=0 -f f32le -`);
  return new Float32Array(Uint8Array.from(bytes).buffer);
}

export const secondsOf = (sound: Float32Array): number => sound.length / RATE;

/** The pitch in hertz and the amplitude of a pure tone, around a time. */
export function toneAt(sound: Float32Array, seconds: number, span = 0.1): { hertz: number; amplitude: number } {
  const samples = sound.subarray(Math.round((seconds - span / 2) * RATE), Math.round((seconds + span / 2) * RATE));
  const rises: number[] = [];
  let energy = 0;
  for (const [index, sample] of samples.entries()) {
    const previous = samples[index - 1] ?? 0;
    if (previous < 0 && sample >= 0) rises.push(index - sample / (sample - previous));
    energy += sample * sample;
  }
  const period = ((rises.at(-1) ?? 0) - (rises[0] ?? 0)) / (rises.length - 1);
  return { hertz: RATE / period, amplitude: Math.sqrt((2 * energy) / samples.length) };
}
