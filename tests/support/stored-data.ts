import type { Page, Worker } from "@playwright/test";
import { CHANGES_CHANNEL, type Change } from "@/lib/storage/changes";
import type { Source } from "@/lib/storage/project-key";
import { type Recipe, type Run, runIdOf } from "@/lib/storage/run";
import { DATABASE_NAME, FORMAT, STORES } from "@/lib/storage/schema";
import { ENVELOPE_RATE, type Envelope, toLevel } from "@/lib/transcript/envelope";
import type { Unwritten } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";

/** An extension page or the service worker. */
type InExtension = Page | Worker;

export type SeedWord = Pick<Word, "text" | "start" | "end"> & Partial<Word>;

/** Stores a finished run, by default with the default settings' recipe, and makes it the recording's transcript. */
export async function seedTranscript(
  target: InExtension,
  seed: {
    source: Source;
    words: SeedWord[];
    duration: number;
    /** By default loud under the words and quiet between them. */
    envelope?: Envelope;
    recipe?: Partial<Recipe>;
    unwritten?: Unwritten[];
  },
): Promise<void> {
  const { source, duration } = seed;
  const recipe: Recipe = { model: "whisper-small", terms: [], translate: false, ...seed.recipe };
  const words = seed.words.map((word) => ({
    spaceBefore: true,
    confidence: 1,
    language: "en",
    measured: true,
    ...word,
  }));
  const run: Run = {
    id: runIdOf(source, recipe),
    source,
    recipe,
    duration,
    complete: true,
    covered: [{ start: 0, end: duration }],
    draft: false,
    notices: [],
    askedAt: Date.now(),
  };
  const window = {
    runId: run.id,
    start: 0,
    end: duration,
    words,
    envelope: seed.envelope ?? envelopeOf(words, duration),
    unwritten: seed.unwritten,
  };
  await put(target, { runs: run, windows: window }, { type: "transcript", source });
}

/** Replaces one group of settings, such as "transcription". Values left out take their defaults. */
export async function seedSettings(target: InExtension, group: string, values: Record<string, unknown>): Promise<void> {
  await put(target, { settings: { group, values } }, { type: "settings", group });
}

function envelopeOf(words: Word[], duration: number): Envelope {
  const envelope = new Uint8Array(Math.ceil(duration * ENVELOPE_RATE)).fill(toLevel(-70));
  for (const { start, end } of words) {
    envelope.fill(toLevel(-20), Math.round(start * ENVELOPE_RATE), Math.round(end * ENVELOPE_RATE));
  }
  return envelope;
}

async function put(target: InExtension, rows: Record<string, object>, change: Change): Promise<void> {
  await (target as Page).evaluate(
    ({ name, version, stores, channel, rows, change }) =>
      new Promise<void>((resolve, reject) => {
        const opening = indexedDB.open(name, version);
        opening.onerror = () => reject(opening.error);
        opening.onupgradeneeded = () => {
          for (const [storeName, { keyPath, indexes = {} }] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(storeName, { keyPath });
            for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
          }
        };
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(Object.keys(rows), "readwrite");
          for (const [store, row] of Object.entries(rows)) transaction.objectStore(store).put(row);
          transaction.onabort = () => reject(transaction.error);
          transaction.oncomplete = () => {
            opening.result.close();
            new BroadcastChannel(channel).postMessage(change);
            resolve();
          };
        };
      }),
    { name: DATABASE_NAME, version: FORMAT, stores: STORES, channel: CHANGES_CHANNEL, rows, change },
  );
}
