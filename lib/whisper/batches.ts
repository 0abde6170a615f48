import type { SpeechWindow } from "@/lib/audio/speech-window";

/** One window first, so that text shows early, then larger batches. */
export async function* inBatches(
  windows: AsyncIterable<SpeechWindow>,
  largest: number,
): AsyncGenerator<SpeechWindow[]> {
  let batch: SpeechWindow[] = [];
  let size = 1;
  for await (const window of windows) {
    if (batch.push(window) < size) continue;
    yield batch;
    batch = [];
    size = Math.min(largest, size * 4);
  }
  if (batch.length > 0) yield batch;
}
