import type { Cue, CueWord } from "./cue";
import { type CueRules, lengthOf } from "./rules";

/** The times that a cue can take. */
export interface Clock {
  /** Frames or milliseconds: steps a second. */
  rate: number;
  /** In seconds. A caption past the end of the timeline would add black frames to the video. */
  end: number;
}

export const FILE_CLOCK: Clock = { rate: 1000, end: Infinity };

/** A cue stays this long after its last word. */
const LINGER = 0.4;
/** A blank shorter than this reads as a flicker, so the cue before it stays up instead. */
const FLICKER = 0.5;
/** Keeps a time that lies on a step from falling to the one before. */
const ROUNDING = 1e-3;

/** Gives cues, in order of start, their time on screen: on whole steps, never empty and never overlapping. */
export function timeCues<W extends CueWord>(cues: readonly Cue<W>[], rules: CueRules, clock: Clock): Cue<W>[] {
  const down = (seconds: number) => Math.floor(seconds * clock.rate + ROUNDING);
  const up = (seconds: number) => Math.ceil(seconds * clock.rate - ROUNDING);
  const last = down(clock.end);
  const gap = Math.round(rules.gap * clock.rate);

  let previous = -1;
  const starts = cues.map((cue, index) => {
    previous = Math.max(previous + 1, Math.min(down(cue.start), last - (cues.length - index)));
    return previous;
  });

  return cues.map((cue, index) => {
    const start = starts[index] ?? 0;
    const next = starts[index + 1];
    const length = cue.lines.flat().reduce((sum, word) => sum + lengthOf(word.text) + Number(word.spaceBefore), 0);
    const wanted = Math.max(up(cue.end + LINGER), start + up(Math.max(rules.minDuration, length / rules.readingSpeed)));
    const latest = next === undefined ? last : next - gap;
    const end = next !== undefined && latest - wanted < up(FLICKER) ? latest : Math.min(wanted, latest);
    const kept = Math.max(start + 1, Math.min(end, start + down(rules.maxDuration)));
    return { ...cue, start: start / clock.rate, end: kept / clock.rate };
  });
}
