import { subtractRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { type AudioChunk, MARGIN, SAMPLE_RATE, type SpeechWindow } from "./speech-window";
import { Tape } from "./tape";
import { cutWindows, restartBefore } from "./windows";

export interface WindowSelection {
  /** In order, and none of it done. The last may end at infinity. */
  wanted: readonly TimeRange[];
  /** What earlier windows have covered, in order. */
  done: readonly TimeRange[];
  /** Begin and end exactly at the wanted ranges, whose edges are known to lie between words. */
  exact: boolean;
}

/** Times that should be the same can differ by this much. */
const ROUNDING = 0.005;

/**
 * The windows that hold the wanted ranges. Unless those are `exact`, they are the very windows that the whole
 * recording is cut into, with the same margins, so its words are the same in whatever order and however many pieces it is transcribed.
 */
export async function* selectWindows(
  decode: (range: TimeRange) => AsyncIterable<AudioChunk>,
  { wanted, done, exact }: WindowSelection,
  onSoundEnd: (time: number) => void = () => {},
): AsyncGenerator<SpeechWindow> {
  let windows: AsyncGenerator<SpeechWindow> | undefined;
  let tape: Tape | undefined;
  let reached = 0;
  try {
    for (const { start, end } of wanted) {
      const lastCut = done.findLast((range) => range.end <= start + ROUNDING)?.end ?? 0;
      const from = exact ? start : Math.max(restartBefore(start), lastCut);
      if (!windows || exact || from > reached + ROUNDING) {
        await windows?.return(undefined);
        tape = exact ? undefined : new Tape();
        const rest = { start: Math.max(0, from - MARGIN), end: Number.POSITIVE_INFINITY };
        windows = cutWindows(tape ? tape.play(decode(rest), from) : decode({ start, end }));
        reached = from;
      }
      while (reached < end - 2 * ROUNDING) {
        const { value: window } = await windows.next();
        if (!window) return onSoundEnd(reached);
        reached = window.start + window.samples.length / SAMPLE_RATE;
        const parts = reached > start + ROUNDING ? without(window, reached, done) : [];
        for (const part of parts) yield tape?.withMargins(part) ?? part;
        tape?.forget(reached);
      }
    }
  } finally {
    await windows?.return(undefined);
  }
}

/** Windows that are stored may have been cut elsewhere, and no sound is heard twice. */
function without({ start, samples }: SpeechWindow, end: number, done: readonly TimeRange[]): SpeechWindow[] {
  const sampleAt = (time: number) => Math.round((time - start) * SAMPLE_RATE);
  return subtractRanges([{ start, end }], done)
    .filter((part) => part.end - part.start > ROUNDING)
    .map((part) => ({ start: part.start, samples: samples.slice(sampleAt(part.start), sampleAt(part.end)) }));
}
