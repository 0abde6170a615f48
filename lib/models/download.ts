import pRetry from "p-retry";
import { JSON_FILES, WEIGHTS_FILE } from "@/lib/whisper/model";
import { convertTensor } from "@/lib/whisper/weights/quantize";
import type { ModelInfo } from "./catalogue";
import { deleteModel, isModelStored, markVerified, readParts, writePart } from "./model-store";
import { type CheckpointEntry, HEADER_BYTES, parseHeader, toFloats } from "./safetensors";
import { Interrupted, type ModelSource, openFile } from "./source";

export type DownloadProgress = (doneBytes: number, totalBytes: number) => void;

/** A connection that delivers nothing for this long counts as broken. */
const STALL_MS = 30_000;
/** Enough to keep the disk busy while the next tensor arrives. */
const WRITES_IN_FLIGHT = 8;

/** Quantises each tensor as it arrives and stores it, going on from whatever an earlier try stored. */
export async function downloadModel(
  model: ModelInfo,
  source: ModelSource,
  onProgress: DownloadProgress,
): Promise<void> {
  if (await isModelStored(model.id)) return;
  await pRetry(() => storeMissingParts(model, source, onProgress), {
    retries: 2,
    shouldRetry: (error) => error instanceof Interrupted,
  }).catch((error) => {
    if (error?.name !== "QuotaExceededError") throw error;
    throw new Error(`The disk is too full for ${model.id}. Free some space and try again: the download will go on.`);
  });
  if ((await digestOf(await readParts(model.id))) !== model.digest) {
    await deleteModel(model.id);
    throw damaged(model);
  }
  await markVerified(model.id);
}

const sha256 = async (bytes: BufferSource) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** A hash of the parts' hashes, in order of name. Unlike a hash of the whole file, it can be resumed. */
export async function digestOf(parts: { name: string; hash: Uint8Array }[]): Promise<string> {
  const hashes = parts.toSorted((a, b) => (a.name < b.name ? -1 : 1)).flatMap(({ hash }) => [...hash]);
  return Array.from(await sha256(Uint8Array.from(hashes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function damaged(model: ModelInfo): Error {
  return new Error(
    `The files of ${model.id} are damaged or are not OpenAI's, so they were not kept. Try again, or choose another model source in the settings.`,
  );
}

async function storeMissingParts(model: ModelInfo, source: ModelSource, onProgress: DownloadProgress): Promise<void> {
  const stored = new Set((await readParts(model.id)).map(({ name }) => name));
  const brokeOff = () => new Interrupted(`The download of ${model.id} broke off. Try again: it will go on from there.`);

  for (const name of JSON_FILES.filter((file) => !stored.has(file))) {
    const bytes = await new Response(await openFile(source, model, name)).arrayBuffer().catch(() => {
      throw brokeOff();
    });
    const text = new TextDecoder().decode(bytes);
    await writePart({ model: model.id, name, hash: await sha256(bytes), text, tensors: [] });
  }

  const head = new ExactReader(await openFile(source, model, WEIGHTS_FILE), 0, brokeOff);
  const entries = checkedEntries(model, await head.read(HEADER_BYTES).finally(() => head.close()));
  const first = entries.find(({ name }) => !stored.has(name));
  if (!first) return;

  const reader = new ExactReader(await openFile(source, model, WEIGHTS_FILE, first.start), first.start, brokeOff);
  const writes: Promise<void>[] = [];
  try {
    for (const entry of entries.slice(entries.indexOf(first))) {
      const { buffer } = await reader.read(entry.end - entry.start, (at) => onProgress(at, model.downloadBytes));
      const tensors = convertTensor(entry.name, entry.shape, toFloats(entry, buffer));
      const write = writePart({ model: model.id, name: entry.name, hash: await sha256(buffer), tensors });
      // Its failure is thrown below, when its turn comes.
      write.catch(() => {});
      if (writes.push(write) > WRITES_IN_FLIGHT) await writes.shift();
    }
  } finally {
    await reader.close();
    await Promise.all(writes);
  }
}

function checkedEntries(model: ModelInfo, head: Uint8Array): CheckpointEntry[] {
  try {
    const entries = parseHeader(head);
    const fits = ({ shape, dtype, start, end }: CheckpointEntry) =>
      shape.reduce((size, length) => size * length, dtype === "F32" ? 4 : 2) === end - start;
    if (entries.at(-1)?.end === model.downloadBytes && entries.every(fits)) return entries;
  } catch {
    // An unreadable header is reported like one that does not fit.
  }
  throw damaged(model);
}

/** Reads a stream in pieces of given sizes. */
class ExactReader {
  private readonly reader: ReadableStreamDefaultReader<Uint8Array>;
  private rest: Uint8Array = new Uint8Array();

  constructor(
    stream: ReadableStream<Uint8Array>,
    private position: number,
    private readonly brokeOff: () => Error,
  ) {
    this.reader = stream.getReader();
  }

  async read(size: number, onAdvance?: (position: number) => void): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(size);
    for (let filled = 0; filled < size; ) {
      if (this.rest.length === 0) this.rest = await this.next();
      const piece = this.rest.subarray(0, size - filled);
      bytes.set(piece, filled);
      this.rest = this.rest.subarray(piece.length);
      filled += piece.length;
      this.position += piece.length;
      onAdvance?.(this.position);
    }
    return bytes;
  }

  close(): Promise<void> {
    return this.reader.cancel().catch(() => {});
  }

  private async next(): Promise<Uint8Array> {
    const watchdog = setTimeout(() => this.close(), STALL_MS);
    const result = await this.reader.read().catch(() => undefined);
    clearTimeout(watchdog);
    if (!result?.value) throw this.brokeOff();
    return result.value;
  }
}
