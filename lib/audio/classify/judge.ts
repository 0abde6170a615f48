import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { TimeRange } from "@/lib/transcript/time-range";
import { featuresOf, type Network, normalize, runNetwork } from "./network";
import { dot } from "./spectrogram";

export const STRETCH_SECONDS = 3;

/** A recording with no more stretches than this is heard whole. */
const MOST_STRETCHES = 24;

/** A stretch this likely to be speech is heard with those beside it, up to this many times in a recording. */
const SUSPECT = { chance: 0.5, most: 5 };

/** Three stretches in a row that are this likely to be speech, on average, settle it. A sung line seldom is. */
const TALK_CHANCE = 0.9;

/** Where there is no music to mistake for it, one stretch this likely to be speech is enough. */
const WORD_CHANCE = 0.2;

/** Music is speech after all when its stretches are on average this likely to be. */
const TALK_SHARE = 0.22;

/** In dBFS. Under the first there is nothing to hear. Under the second, a steady tone is a hum in the room. */
const [SILENT_DECIBELS, QUIETEST_MUSIC_DECIBELS] = [-85, -52];

/** Anything shorter, such as a chime, has to stay with its picture. */
const SHORTEST_MUSIC_SECONDS = 4;

/** Gives mono samples at the spectrogram's `RATE`, or none past the end of the sound. */
export type ReadStretch = (range: TimeRange) => Promise<Float32Array>;

type Chances = Record<RecordingKind, number>;

function chancesOf(samples: Float32Array, network: Network): Chances | undefined {
  if (samples.length === 0) return undefined;
  const decibels = 10 * Math.log10(dot(samples, samples) / samples.length);
  if (decibels < SILENT_DECIBELS) return { speech: 0, music: 0, effect: 1 };
  const [speech = 0, music = 0] = runNetwork(network, normalize(featuresOf(samples), network)).chances;
  const audibleMusic = decibels < QUIETEST_MUSIC_DECIBELS ? 0 : music;
  return { speech, music: audibleMusic, effect: 1 - speech - audibleMusic };
}

const meanOf = (heard: readonly (Chances | undefined)[], kind: RecordingKind) =>
  heard.reduce((sum, chances) => sum + (chances?.[kind] ?? 0), 0) / heard.length;

/**
 * Judges a recording by stretches spread over it. Every doubt goes to speech: that costs a transcription, which then
 * shows the truth, while the other mistake hides someone's words.
 */
export async function judgeSound(read: ReadStretch, duration: number, network: Network): Promise<RecordingKind> {
  const total = Math.max(1, Math.ceil(duration / STRETCH_SECONDS));
  const known = new Map<number, Chances | undefined>();
  async function hear(index: number): Promise<Chances | undefined> {
    if (index >= 0 && index < total && !known.has(index)) {
      const start = Math.max(0, Math.min(index * STRETCH_SECONDS, duration - STRETCH_SECONDS));
      known.set(index, chancesOf(await read({ start, end: start + STRETCH_SECONDS }), network));
    }
    return known.get(index);
  }

  const count = Math.min(total, MOST_STRETCHES);
  const spread: Chances[] = [];
  for (let step = 0, suspects = 0; step < count; step++) {
    const index = Math.round((step * (total - 1)) / Math.max(1, count - 1));
    const chances = await hear(index);
    if (!chances) continue;
    spread.push(chances);
    if (chances.speech < SUSPECT.chance || (count < total && suspects++ >= SUSPECT.most)) continue;
    const around = [];
    for (let other = index - 2; other <= index + 2; other++) around.push(await hear(other));
    for (const first of [0, 1, 2]) if (meanOf(around.slice(first, first + 3), "speech") >= TALK_CHANCE) return "speech";
  }

  if (spread.length === 0) return "speech";
  if (duration >= SHORTEST_MUSIC_SECONDS && meanOf(spread, "music") > meanOf(spread, "effect")) {
    return meanOf(spread, "speech") >= TALK_SHARE ? "speech" : "music";
  }
  // A microphone that is silent wherever it was sampled may speak anywhere else.
  return count < total || spread.some(({ speech }) => speech >= WORD_CHANCE) ? "speech" : "effect";
}
