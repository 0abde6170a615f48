import { ENVELOPE_RATE, measureEnvelope } from "@/lib/transcript/envelope";
import { type AudioChunk, SAMPLE_RATE, type SpeechWindow } from "./speech-window";

const FRAME = SAMPLE_RATE / ENVELOPE_RATE;
/** Short of Whisper's 30 s, because it tends to drop a word that touches the very end. */
const LONGEST = 29.6 * SAMPLE_RATE;
/** A window ends at the best pause after this. */
const SHORTEST = 21 * SAMPLE_RATE;
/** A recording's first window is shorter, so that text shows sooner. */
const OPENING = [9 * SAMPLE_RATE, 17 * SAMPLE_RATE] as const;
/**
 * Each cut depends on the one before, except a fixed one in the best pause around every multiple of this. So any part
 * of a recording can be cut exactly as the whole would be, after decoding at most this much before it.
 */
const FIXED_CUT_SPACING = 300 * SAMPLE_RATE;
/** How long a stretch is searched for a pause. */
const SEARCH = LONGEST - SHORTEST;
/** The least that is left for the window before a fixed cut. */
const LEAST_BEFORE_FIXED = 8 * SAMPLE_RATE;

/** Where the search for that fixed cut begins, in samples. */
const fixedSearchStart = (index: number) => index * FIXED_CUT_SPACING - SEARCH / 2;

/** The latest time from which `cutWindows` gives the same window at `time` as it does from the recording's start. */
export function restartBefore(time: number): number {
  const index = Math.floor((time * SAMPLE_RATE - SEARCH / 2) / FIXED_CUT_SPACING);
  return index > 0 ? fixedSearchStart(index) / SAMPLE_RATE : 0;
}

/** Cuts a stream into windows that follow each other without a gap. A jump in the chunks' times starts a new window. */
export async function* cutWindows(chunks: AsyncIterable<AudioChunk>): AsyncGenerator<SpeechWindow> {
  const buffer = new Float32Array(LONGEST);
  let filled = 0;
  /** Where the buffer starts in the source, in samples. */
  let offset = 0;
  const take = (length: number): SpeechWindow => {
    const window = { start: offset / SAMPLE_RATE, samples: buffer.slice(0, length) };
    buffer.copyWithin(0, length, filled);
    filled -= length;
    offset += length;
    return window;
  };
  /** From the start of the buffer to the search for the next fixed cut. */
  const untilFixed = () => fixedSearchStart(Math.ceil((offset + SEARCH / 2) / FIXED_CUT_SPACING)) - offset;
  const holdsFixed = () => untilFixed() + SEARCH <= filled;
  const cut = (): SpeechWindow => {
    if (offset === 0) return take(bestPause(buffer, ...OPENING));
    const last = holdsFixed() ? untilFixed() + SEARCH : Math.min(LONGEST, untilFixed() - LEAST_BEFORE_FIXED);
    return take(bestPause(buffer, last - SEARCH, last));
  };

  for await (const { start, samples } of chunks) {
    const at = Math.round(start * SAMPLE_RATE);
    if (Math.abs(at - (offset + filled)) > FRAME / 2) {
      if (filled > 0) yield take(filled);
      filled = at % FRAME;
      offset = at - filled;
      buffer.fill(0, 0, filled);
    }
    for (let used = 0; used < samples.length; ) {
      if (filled === LONGEST) yield cut();
      const piece = samples.subarray(used, used + LONGEST - filled);
      buffer.set(piece, filled);
      filled += piece.length;
      used += piece.length;
    }
  }
  if (holdsFixed()) yield cut();
  if (filled > 0) yield take(filled);
}

/** Lengths of quiet to look for, in envelope frames. The long one prefers the end of a sentence to a stop consonant. */
const PAUSE_LENGTHS = [4, 16, 40];
/** Of two equally good pauses the later wins, which makes fewer windows. In envelope levels a second. */
const LATENESS_BONUS = 0.5;

/** The sample between `from` and `to` that is deepest inside a pause, on a whole envelope frame. */
export function bestPause(samples: Float32Array, from: number, to: number): number {
  const first = Math.ceil(from / FRAME);
  const envelope = measureEnvelope(samples.subarray(first * FRAME, to), SAMPLE_RATE);
  const reach = Math.min(Math.max(...PAUSE_LENGTHS), envelope.length) >> 1;
  let best = { frame: reach, loudness: Number.POSITIVE_INFINITY };
  for (let frame = reach; frame <= envelope.length - reach; frame++) {
    let loudness = (-LATENESS_BONUS * frame) / ENVELOPE_RATE;
    for (const length of PAUSE_LENGTHS) {
      const around = envelope.subarray(Math.max(0, frame - length / 2), frame + length / 2);
      loudness += around.reduce((sum, level) => sum + level, 0) / around.length / PAUSE_LENGTHS.length;
    }
    if (loudness < best.loudness) best = { frame, loudness };
  }
  return (first + best.frame) * FRAME;
}
