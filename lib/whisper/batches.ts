import type { SpeechWindow } from "@/lib/audio/speech-window";

/** A batch costs much the same for one window as for two, so this many left at the end join the batch before them. */
const STRAGGLERS = 2;

/** One window first, so that text shows early, then larger batches, which decode faster. */
export async function* inBatches(
  windows: AsyncIterable<SpeechWindow>,
  largest: number,
): AsyncGenerator<SpeechWindow[]> {
  const waiting: SpeechWindow[] = [];
  let size = 1;
  for await (const window of windows) {
    if (waiting.push(window) <= (size === 1 ? 0 : size + STRAGGLERS)) continue;
    yield waiting.splice(0, size);
    size = Math.min(largest, size * 4);
  }
  if (waiting.length > 0) yield waiting;
}
