import { type AudioChunk, MARGIN, SAMPLE_RATE, type SpeechWindow } from "./speech-window";

const firstOf = ({ start }: AudioChunk) => Math.round(start * SAMPLE_RATE);
const endOf = (chunk: AudioChunk) => firstOf(chunk) + chunk.samples.length;
const MARGIN_SAMPLES = MARGIN * SAMPLE_RATE;

/** Keeps the sound that has passed through it, and reads a little ahead, so that a window can be given its margins. */
export class Tape {
  private kept: AudioChunk[] = [];

  /** Passes on the chunks from `from`, in seconds. They should begin a margin earlier. */
  async *play(chunks: AsyncIterable<AudioChunk>, from: number): AsyncGenerator<AudioChunk> {
    const first = Math.round(from * SAMPLE_RATE);
    const waiting: AudioChunk[] = [];
    for await (const chunk of chunks) {
      this.kept.push(chunk);
      if (firstOf(chunk) >= first) waiting.push(chunk);
      else if (endOf(chunk) > first)
        waiting.push({ start: from, samples: chunk.samples.subarray(first - firstOf(chunk)) });
      while (waiting[0] && endOf(waiting[0]) + MARGIN_SAMPLES <= endOf(chunk)) yield waiting.shift() as AudioChunk;
    }
    yield* waiting;
  }

  withMargins(window: SpeechWindow): SpeechWindow {
    const [start, end] = [firstOf(window), endOf(window)];
    const last = this.kept.at(-1);
    const after = this.read(end, Math.min(end + MARGIN_SAMPLES, last ? endOf(last) : 0));
    return { ...window, before: this.read(Math.max(0, start - MARGIN_SAMPLES), start), after };
  }

  /** No later window starts before `time`. */
  forget(time: number): void {
    this.kept = this.kept.filter((chunk) => endOf(chunk) >= (time - MARGIN) * SAMPLE_RATE);
  }

  private read(from: number, to: number): Float32Array {
    const samples = new Float32Array(Math.max(0, to - from));
    for (const chunk of this.kept) {
      const offset = firstOf(chunk) - from;
      if (offset >= samples.length || endOf(chunk) <= from) continue;
      samples.set(chunk.samples.subarray(Math.max(0, -offset), samples.length - offset), Math.max(0, offset));
    }
    return samples;
  }
}
