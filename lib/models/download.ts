import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { convertTensor as parakeet } from "@/lib/speech/parakeet/quantize";
import { convertTensor as whisper } from "@/lib/speech/whisper/quantize";
import { type CatalogueEntry, CHECKPOINT_FILE, type Checkpoint, type PinnedFile } from "./catalogue";
import { Downloader } from "./downloader";
import { ModelError } from "./model-error";
import { deleteModel, deletePieces, isModelStored, markVerified, readParts, writeFile, writePart } from "./model-store";
import { PartReader } from "./part-reader";
import { parseHeader, toFloats } from "./safetensors";
import { findFile, type ModelSource } from "./source";

/** While the download waits, `waiting` says why and for how long. */
export type DownloadProgress = (doneBytes: number, totalBytes: number, waiting?: string) => void;

const QUANTISERS: Record<Checkpoint["family"], typeof whisper> = { parakeet, whisper };

/** Enough to keep the disk busy while the next tensor arrives. */
const WRITES_IN_FLIGHT = 8;

/** Stores what is missing of a model, and lets it be used once every hash matches. Fails with a `ModelError`. */
export async function downloadModel(
  model: CatalogueEntry,
  source: ModelSource,
  onProgress: DownloadProgress,
): Promise<void> {
  if (await isModelStored(model.id)) return;
  const { id, files, checkpoint, downloadBytes } = model;
  const stored = new Map((await readParts(id)).map(({ name, hash }) => [name, bytesToHex(hash)]));
  let done = 0;
  const advance = (bytes: number) => {
    done = bytes;
    onProgress(done, downloadBytes);
  };
  const downloader = new Downloader({ onWait: (waiting) => onProgress(done, downloadBytes, waiting) });
  const readerOf = (file: { name: string; bytes: number }) =>
    new PartReader(id, findFile(source, model, file, downloader));
  // A folder that lacks the checkpoint is refused before anything is stored.
  const weights = checkpoint && readerOf({ name: CHECKPOINT_FILE, bytes: downloadBytes });

  let before = 0;
  for (const file of files) {
    if (stored.get(file.name) !== file.sha256) {
      await storeFile(model, file, readerOf(file), (position) => advance(checkpoint ? 0 : before + position));
    }
    before += file.bytes;
  }
  const tensorCount = weights ? await storeTensors(model, checkpoint, weights, stored, advance) : 0;

  const parts = await readParts(id);
  if (parts.length < files.length + tensorCount) {
    throw new ModelError("model-missing", `${model.repository} was deleted while it was being downloaded.`);
  }
  if (checkpoint && (await digestOf(parts)) !== checkpoint.digest) {
    await deleteModel(id);
    throw damaged(model, CHECKPOINT_FILE);
  }
  await markVerified(id);
}

const sha256 = async (bytes: BufferSource) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** A hash of the parts' hashes, in order of name. Unlike a hash of the whole file, it can be resumed. */
export async function digestOf(parts: { name: string; hash: Uint8Array }[]): Promise<string> {
  const hashes = parts.toSorted((a, b) => (a.name < b.name ? -1 : 1)).flatMap(({ hash }) => [...hash]);
  return bytesToHex(await sha256(Uint8Array.from(hashes)));
}

function damaged({ repository }: CatalogueEntry, name: string): ModelError {
  return new ModelError(
    "model-damaged",
    `${name} of ${repository} is damaged or is not its makers' file, so it was not kept. Try again, or choose another model source in the settings.`,
  );
}

async function storeFile(
  model: CatalogueEntry,
  file: PinnedFile,
  reader: PartReader,
  advance: (position: number) => void,
): Promise<void> {
  const bytes = await reader
    .readPart({ name: file.name, start: 0, end: file.bytes }, advance)
    .finally(() => reader.close());
  if (bytesToHex(await sha256(bytes)) === file.sha256) return writeFile(model.id, file, new Blob([bytes]));
  await deletePieces(model.id, file.name);
  throw damaged(model, file.name);
}

/** Quantises and stores each missing tensor as it arrives. Resolves to how many the checkpoint has. */
async function storeTensors(
  model: CatalogueEntry,
  { family, header }: Checkpoint,
  reader: PartReader,
  stored: ReadonlyMap<string, unknown>,
  advance: (position: number) => void,
): Promise<number> {
  const writes: Promise<void>[] = [];
  try {
    const chunks: Uint8Array[] = [];
    for await (const chunk of reader.read(0, header.bytes)) chunks.push(chunk);
    const head = concatBytes(...chunks);
    if (bytesToHex(await sha256(head)) !== header.sha256) throw damaged(model, CHECKPOINT_FILE);

    const entries = parseHeader(head);
    for (const entry of entries.filter(({ name }) => !stored.has(name))) {
      const { buffer } = await reader.readPart(entry, advance);
      const tensors = QUANTISERS[family](entry.name, entry.shape, toFloats(entry, buffer));
      const write = writePart({ model: model.id, name: entry.name, hash: await sha256(buffer), tensors });
      // Its failure is thrown below, when its turn comes.
      write.catch(() => {});
      if (writes.push(write) > WRITES_IN_FLIGHT) await writes.shift();
    }
    return entries.length;
  } finally {
    await reader.close();
    await Promise.all(writes);
  }
}
