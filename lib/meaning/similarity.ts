import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { EmbedWorker } from "./embed.worker";

const BATCH = 16;
const IDLE_MS = 120_000;

/** By text, so that after an edit only the sentences that changed are read again. */
const vectors = new Map<string, Float32Array>();

let worker: WorkerHandle<EmbedWorker> | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

async function embed(texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
  if (!worker || worker.ended) {
    worker = new WorkerHandle(new Worker(new URL("./embed.worker.ts", import.meta.url), { type: "module" }));
  }
  clearTimeout(idle);
  try {
    return await worker.call((remote) => remote(texts), signal);
  } catch (error) {
    // The runtime does not recover from a failure.
    worker.end(error);
    throw error;
  } finally {
    clearTimeout(idle);
    idle = setTimeout(() => worker?.end(), IDLE_MS);
  }
}

/** How close each text is to the query in meaning, from -1 to 1. The model must be stored. */
export async function scoreByMeaning(
  query: string,
  texts: readonly string[],
  { signal, onProgress }: { signal: AbortSignal; onProgress(fraction: number): void },
): Promise<number[]> {
  // Texts of like length need the least padding.
  const unread = [...new Set([query, ...texts])]
    .filter((text) => !vectors.has(text))
    .sort((a, b) => a.length - b.length);
  for (let done = 0; done < unread.length; done += BATCH) {
    onProgress(done / unread.length);
    const batch = unread.slice(done, done + BATCH);
    for (const [index, vector] of (await embed(batch, signal)).entries()) vectors.set(batch[index] as string, vector);
  }
  const wanted = vectors.get(query) as Float32Array;
  return texts.map((text) => vectors.get(text)?.reduce((sum, value, at) => sum + value * (wanted[at] ?? 0), 0) ?? 0);
}
