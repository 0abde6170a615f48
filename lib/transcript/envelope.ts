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

/** Hum and rumble below this can be as loud as a quiet voice, and would hide its pauses. */
const LOWEST_HERTZ = 250;

export function measureEnvelope(samples: Float32Array, sampleRate: number): Envelope {
  const size = sampleRate / ENVELOPE_RATE;
  const envelope = new Uint8Array(Math.ceil(samples.length / size));
  // A state-variable filter, whose `high` is a second-order high-pass.
  const rate = 2 * Math.sin((Math.PI * LOWEST_HERTZ) / sampleRate);
  let low = samples[0] ?? 0;
  let band = 0;
  for (let frame = 0, at = 0; frame < envelope.length; frame++) {
    let energy = 0;
    for (const end = Math.min(samples.length, at + size); at < end; at++) {
      low += rate * band;
      const high = (samples[at] as number) - low - Math.SQRT2 * band;
      band += rate * high;
      energy += high * high;
    }
    // Decaying forever, the filter would reach the tiny numbers that processors are slow with.
    if (Math.abs(low) + Math.abs(band) < 1e-12) low = band = 0;
    envelope[frame] = toLevel(10 * Math.log10(energy / size));
  }
  return envelope;
}
