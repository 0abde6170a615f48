/** In 5.1 and 7.1 the third channel is the centre, which carries the dialogue. */
const SURROUND_WEIGHTS = [0.35, 0.35, 1];
const REAR_WEIGHT = 0.2;

/** How alike two channels must be, either way, before their polarity is believed. */
const CLEAR_CORRELATION = 0.5;
const TURN_FRAMES = 256;

/** Mixes successive blocks to mono. A plain mean would cancel a voice that a miswired cable put in opposite phase. */
export class Downmixer {
  private polarity: number | undefined;

  mix(channels: readonly Float32Array[]): Float32Array {
    const [left = new Float32Array(), right] = channels;
    const correlation = right ? correlate(left, right) : 0;
    const polarity = Math.abs(correlation) > CLEAR_CORRELATION ? Math.sign(correlation) : (this.polarity ?? 1);
    const before = this.polarity ?? polarity;
    this.polarity = polarity;

    const mono = new Float32Array(left.length);
    for (const [index, channel] of channels.entries()) {
      const weight = channels.length >= 6 ? (SURROUND_WEIGHTS[index] ?? REAR_WEIGHT) : 1 / channels.length;
      const [from, to] = index === 1 ? [weight * before, weight * polarity] : [weight, weight];
      for (let frame = 0; frame < mono.length; frame++) {
        const sample = channel[frame] as number;
        // Turning at once would click, and one NaN in a float recording would spoil a whole window.
        const gain = frame < TURN_FRAMES ? from + ((to - from) * frame) / TURN_FRAMES : to;
        if (Number.isFinite(sample)) mono[frame] = (mono[frame] as number) + sample * gain;
      }
    }
    return mono;
  }
}

function correlate(left: Float32Array, right: Float32Array): number {
  let [both, leftEnergy, rightEnergy] = [0, 0, 0];
  for (let frame = 0; frame < left.length; frame++) {
    const [a, b] = [left[frame] as number, right[frame] as number];
    both += a * b;
    leftEnergy += a * a;
    rightEnergy += b * b;
  }
  return both / Math.sqrt(leftEnergy * rightEnergy) || 0;
}
