import { SAMPLE_RATE } from "./speech-window";

/** A window as a 16-bit WAV file, the one format that every transcription server reads. At most 1 MB. */
export function toWaveFile(samples: Float32Array): File {
  const pcm = new Int16Array(samples.length);
  for (let at = 0; at < pcm.length; at++)
    pcm[at] = Math.round(Math.max(-1, Math.min(1, samples[at] as number)) * 32_767);
  const [pcmFormat, channels, bytes] = [1, 1, 2];
  const format = [
    Uint16Array.of(pcmFormat, channels),
    Uint32Array.of(SAMPLE_RATE, SAMPLE_RATE * bytes),
    Uint16Array.of(bytes, bytes * 8),
  ];
  const chunk = (name: string, parts: BlobPart[]) => new Blob([name, Uint32Array.of(new Blob(parts).size), ...parts]);
  const riff = chunk("RIFF", ["WAVE", chunk("fmt ", format), chunk("data", [pcm])]);
  return new File([riff], "audio.wav", { type: "audio/wav" });
}
