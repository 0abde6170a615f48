import { smoothed } from "@/lib/audio/voice";
import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { SpelledWord } from "./split-words";

/** The frames in which words are placed. */
export const FRAMES_PER_SECOND = 50;
/** What any token earns from a frame that has sound, so that speech is not left to a pause. */
const SOUND_REWARD = 0.1;
/** What a token loses on a frame deep inside a pause. The short silence of a stop consonant costs nothing. */
const SILENCE_PENALTY = 2;
const PAUSE_COST = 1;
/** What a word earns for each decibel, up to the limit, that its start lies in a dip: attention alone is vague there. */
const DIP = { reward: 0.2, limit: 10 };
/** A long stretch of sound that no token attends to, such as music or skipped speech, is left to a gap. */
const GAP = { reward: 0.4, cost: 8 };
/** The fewest frames that a token takes, where there is room. */
const SHORTEST_TOKEN = 3;

/** One stretch of the path through the audio: a token of a word, or what may lie between two words. */
interface State {
  /** What each frame is worth to it. */
  rewards: Float32Array;
  /** For a state that the path may skip: what entering it costs. */
  cost?: number;
  /** What entering it at each frame is worth. */
  entering?: Float32Array;
}

/**
 * The times of words, in seconds of the window, or nothing when they cannot fit. Dynamic time warping gives every frame
 * to a token, in order, or to a pause between two words. Tokens earn their `shares` of a frame, from 0 to 1, and pauses
 * earn its quiet, so no word takes the silence beside it.
 */
export function alignWords(
  words: readonly Pick<SpelledWord, "fromToken" | "toToken">[],
  shares: Float32Array[],
  sound: Float32Array,
  loudness: Float32Array,
): TimeRange[] {
  const ratio = ENVELOPE_RATE / FRAMES_PER_SECOND;
  const loud = Float32Array.from({ length: Math.floor(sound.length / ratio) }, (_, frame) =>
    Math.max(...sound.subarray(frame * ratio, (frame + 1) * ratio)),
  );
  const base = smoothed(loud, 5).map(
    (nearby, frame) => SOUND_REWARD * (loud[frame] as number) - SILENCE_PENALTY * Math.max(0, 1 - 3 * nearby),
  );
  const near = smoothed(loudness, 1);
  const around = smoothed(near, 5);
  const dips = loud.map((_, frame) => {
    const depth = (around[frame * ratio] as number) - (near[frame * ratio] as number);
    return DIP.reward * Math.max(-DIP.limit, Math.min(DIP.limit, depth));
  });
  const between: State[] = [
    { rewards: loud.map((value) => 1 - value), cost: PAUSE_COST },
    { rewards: loud.map((value) => Math.max(1 - value, GAP.reward)), cost: GAP.cost },
  ];

  const states = [...between];
  const spans = words.map(({ fromToken, toToken }) => {
    const first = states.length;
    for (const row of shares.slice(Math.floor(fromToken), Math.ceil(toToken))) {
      const rewards = base.slice();
      for (let at = 0; at < rewards.length; at++) {
        rewards[at] = (rewards[at] as number) + (row[at] as number) * (0.8 + 0.2 * (loud[at] as number));
      }
      states.push({ rewards: smoothed(rewards, 1), entering: states.length === first ? dips : undefined });
    }
    return { first, after: states.push(...between) - between.length };
  });
  const room = loud.length / states.filter(({ cost }) => cost === undefined).length;
  if (room < 1) return [];
  const starts = bestPath(states, loud.length, Math.max(1, Math.min(SHORTEST_TOKEN, Math.floor(room / 2))));
  const timeOf = (state: number) => (starts[state] as number) / FRAMES_PER_SECOND;
  return spans.map(({ first, after }) => ({ start: timeOf(first), end: timeOf(after) }));
}

/** The frame at which each state starts. A token gets at least `shortest` frames; a pause may get none. */
function bestPath(states: State[], length: number, shortest: number): number[] {
  /** For each state and count of frames used, the frame at which the best path entered it. */
  const entries = new Uint16Array(states.length * (length + 1));
  let before = new Float32Array(length + 1).fill(Number.NEGATIVE_INFINITY, 1);
  states.forEach(({ rewards, cost, entering: bonuses }, state) => {
    const after = new Float32Array(length + 1);
    const least = cost === undefined ? shortest : 1;
    let inside = Number.NEGATIVE_INFINITY;
    let entered = 0;
    for (let used = 0; used <= length; used++) {
      if (used >= least) {
        inside += rewards[used - 1] as number;
        let entering = (before[used - least] as number) - (cost ?? 0) + (bonuses?.[used - least] ?? 0);
        for (let frame = used - least; frame < used; frame++) entering += rewards[frame] as number;
        if (entering > inside) {
          inside = entering;
          entered = used - least;
        }
      }
      const skipped = cost !== undefined && (before[used] as number) >= inside;
      after[used] = skipped ? (before[used] as number) : inside;
      entries[state * (length + 1) + used] = skipped ? used : entered;
    }
    before = after;
  });
  const starts = states.map(() => 0);
  for (let state = states.length - 1, used = length; state >= 0; state--) {
    used = entries[state * (length + 1) + used] as number;
    starts[state] = used;
  }
  return starts;
}
