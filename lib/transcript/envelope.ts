/** Loudness values a second. */
export const ENVELOPE_RATE = 100;

/** The loudness of a recording before any levelling: one byte every 10 ms, in half decibels above -127.5 dBFS. */
export type Envelope = Uint8Array;

export function toDecibels(level: number): number {
  return (level - 255) / 2;
}

export function toLevel(decibels: number): number {
  return Math.min(255, Math.max(0, Math.round(decibels * 2 + 255)));
}

export function measureEnvelope(samples: Float32Array, sampleRate: number): Envelope {
  const size = sampleRate / ENVELOPE_RATE;
  return Uint8Array.from({ length: Math.ceil(samples.length / size) }, (_, frame) => {
    let energy = 0;
    for (const sample of samples.subarray(frame * size, (frame + 1) * size)) energy += sample * sample;
    return toLevel(10 * Math.log10(energy / size));
  });
}
