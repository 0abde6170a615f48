import { dot, RATE } from "@/lib/audio/classify/spectrogram";
import type { Group } from "./corpus";

const toGain = (decibels: number) => 10 ** (decibels / 20);
const rmsOf = (sound: Float32Array) => Math.sqrt(dot(sound, sound) / sound.length) + 1e-9;

/** Makes new recordings out of a corpus, as rooms, microphones and editors would. The same seed gives the same ones. */
export class Studio {
  constructor(private seed: number) {}

  between(low: number, high: number): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return low + ((high - low) * this.seed) / 2_147_483_647;
  }

  chance(share: number): boolean {
    return this.between(0, 1) < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.between(0, items.length))] as Item;
  }

  /** Up to this many seconds from anywhere in one of a group's files. */
  excerpt({ files }: Group, seconds: number): Float32Array {
    const { samples } = this.pick(files);
    const length = Math.round(seconds * RATE);
    const start = Math.floor(this.between(0, Math.max(0, samples.length - length)));
    return samples.subarray(start, start + length);
  }

  /** Exactly this many seconds of a group's files, with short pauses between them. */
  stream(group: Group, seconds: number): Float32Array {
    const sound = new Float32Array(Math.round(seconds * RATE));
    for (let at = 0; at < sound.length; ) {
      const part = this.excerpt(group, seconds).subarray(0, sound.length - at);
      sound.set(part, at);
      at += part.length + Math.round(this.between(0, 0.4) * RATE);
    }
    return sound;
  }

  /** Hiss or rumble, and sometimes the hum of the mains. */
  roomTone(length: number): Float32Array {
    const smoothing = this.pick([0, 0.6, 0.9, 0.98]);
    let last = 0;
    const noise = new Float32Array(length).map(() => (last = smoothing * last + this.between(-1, 1)));
    if (this.chance(0.6)) return noise;
    const partials = Array.from({ length: Math.ceil(this.between(0, 12)) }, () => this.between(0, 1) ** 3);
    const period = new Float32Array(Math.round(RATE / this.pick([50, 60, 100, 120]))).map((_, at, { length }) =>
      partials.reduce(
        (sum, gain, index) => sum + gain * Math.sin((2 * Math.PI * (index + 1) * at) / length + index),
        0,
      ),
    );
    const hum = noise.map((_, at) => period[at % period.length] as number);
    return mix(noise, hum, this.between(-15, 10));
  }

  /** As heard from across a room whose echo takes this many seconds to fade. */
  reverberate(sound: Float32Array, seconds: number, directDecibels: number): Float32Array {
    const echo = new Float32Array(sound.length);
    for (let wall = 0; wall < 10; wall++) {
      const delay = Math.round(this.between(0.008, 0.06) * RATE);
      const feedback = toGain((-60 * delay) / RATE / seconds) * this.pick([-1, 1]);
      const line = new Float32Array(sound.length);
      for (let at = delay; at < sound.length; at++) {
        line[at] = feedback * ((sound[at - delay] as number) + (line[at - delay] as number));
        echo[at] = (echo[at] as number) + (line[at] as number);
      }
    }
    return mix(sound, echo, directDecibels);
  }

  /** As another microphone would colour it. */
  colour(sound: Float32Array): Float32Array {
    const [smoothing, bass] = [this.between(0.3, 0.92), this.pick([-1, -0.8, -0.4, 1, 3])];
    let low = 0;
    return sound.map((sample) => {
      low = smoothing * low + (1 - smoothing) * sample;
      return sample + bass * low;
    });
  }
}

/** With `behind` added, this many decibels lower. */
export function mix(sound: Float32Array, behind: Float32Array, decibels: number): Float32Array {
  const gain = (rmsOf(sound) / rmsOf(behind)) * toGain(-decibels);
  return sound.map((sample, at) => sample + gain * (behind[at] ?? 0));
}

export function atLevel(sound: Float32Array, decibels: number): Float32Array {
  const gain = toGain(decibels) / rmsOf(sound);
  return sound.map((sample) => sample * gain);
}

/** Faster and higher, or slower and lower. */
export function atSpeed(sound: Float32Array, speed: number): Float32Array {
  return new Float32Array(Math.floor((sound.length - 1) / speed)).map((_, at) => {
    const from = Math.floor(at * speed);
    const rest = at * speed - from;
    return (sound[from] as number) * (1 - rest) + (sound[from + 1] as number) * rest;
  });
}

/** At six to one from 15 dB under its mean level, as a loud podcast is. */
export function compress(sound: Float32Array): Float32Array {
  const threshold = rmsOf(sound) * toGain(-15);
  let level = 0;
  return sound.map((sample) => {
    level += (Math.abs(sample) - level) * (Math.abs(sample) > level ? 0.05 : 0.002);
    return level > threshold ? sample * (threshold / level) ** (5 / 6) : sample;
  });
}

export function join(...sounds: Float32Array[]): Float32Array {
  const joined = new Float32Array(sounds.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const sound of sounds) {
    joined.set(sound, at);
    at += sound.length;
  }
  return joined;
}
