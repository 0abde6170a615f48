import { ENVELOPE_RATE, measureEnvelope } from "@/lib/transcript/envelope";
import { type AudioChunk, SAMPLE_RATE, type SpeechWindow } from "./speech-window";

const FRAME = SAMPLE_RATE / ENVELOPE_RATE;
/** Short of Whisper's 30 s, because it tends to drop a word that touches the very end. */
const LONGEST = 29.6 * SAMPLE_RATE;
/** A window ends at the best pause after this. */
const SHORTEST = 21 * SAMPLE_RATE;
/** A recording's first window is shorter, so that text shows sooner. A resumed job cuts as an unbroken one does. */
const OPENING = [9 * SAMPLE_RATE, 17 * SAMPLE_RATE] as const;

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

  for await (const { start, samples } of chunks) {
    const at = Math.round(start * SAMPLE_RATE);
    if (Math.abs(at - (offset + filled)) > FRAME / 2) {
      if (filled > 0) yield take(filled);
      filled = at % FRAME;
      offset = at - filled;
      buffer.fill(0, 0, filled);
    }
    for (let used = 0; used < samples.length; ) {
      const [shortest, longest] = offset === 0 ? OPENING : [SHORTEST, LONGEST];
      if (filled === LONGEST) yield take(bestPause(buffer, shortest, longest));
      const piece = samples.subarray(used, used + LONGEST - filled);
      buffer.set(piece, filled);
      filled += piece.length;
      used += piece.length;
    }
  }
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
