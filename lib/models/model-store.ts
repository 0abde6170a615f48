import { hexToBytes } from "@noble/hashes/utils.js";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { StoredTensor } from "@/lib/inference/stored-tensor";
import { CATALOGUE, type CatalogueId, MEANING_MODEL, type PinnedFile } from "./catalogue";
import { ModelError } from "./model-error";

/** One file of a model, or one tensor of its checkpoint. */
export interface ModelPart {
  model: CatalogueId;
  name: string;
  /** The SHA-256 of the bytes as they were downloaded. */
  hash: Uint8Array;
  /** A JSON file. */
  text?: string;
  /** Any other file. */
  file?: Blob;
  tensors: [string, StoredTensor][];
}

/** Bytes of a part that has not arrived whole. */
export interface Piece {
  model: CatalogueId;
  name: string;
  offset: number;
  data: Blob;
}

interface Schema extends DBSchema {
  parts: { key: [CatalogueId, string]; value: ModelPart };
  pieces: { key: [CatalogueId, string, number]; value: Piece };
  /** A model is used only once it is listed here. */
  verified: { key: CatalogueId; value: true };
  /** Whether the GPU proved better than the CPU, by model and machine. */
  gpuVerdicts: { key: string; value: boolean };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  // It holds every model, under the name that users' databases have.
  database ??= openDB<Schema>("scribe-whisper", 2, {
    upgrade(db, from) {
      if (from < 1) {
        db.createObjectStore("parts", { keyPath: ["model", "name"] });
        db.createObjectStore("verified");
        db.createObjectStore("gpuVerdicts");
      }
      if (from < 2) db.createObjectStore("pieces", { keyPath: ["model", "name", "offset"] });
    },
  }).catch((error) => {
    database = undefined;
    throw error;
  });
  return database;
}

const startingWith = (...key: string[]) => IDBKeyRange.bound(key, [...key, []]);

const LARGEST_WRITE_BYTES = 200e6;

async function freeBytes(): Promise<number> {
  const { quota = Number.POSITIVE_INFINITY, usage = 0 } = await navigator.storage.estimate();
  return quota - usage;
}

async function write(work: (db: IDBPDatabase<Schema>) => Promise<unknown>): Promise<void> {
  try {
    await work(await open());
  } catch (error) {
    const { name, message } = error as Error;
    const remedy = "try again: the download goes on from where it stopped.";
    // With unlimited storage, a full disk fails a write as a plain I/O error.
    const isFull = name === "QuotaExceededError" || (await freeBytes()) < LARGEST_WRITE_BYTES;
    throw isFull
      ? new ModelError("storage-full", `The disk is too full for the model. Free some space and ${remedy}`)
      : new ModelError(
          "storage-failed",
          `The model could not be stored (${message || name}). Check the disk and ${remedy}`,
        );
  }
}

export async function readParts(id: CatalogueId): Promise<ModelPart[]> {
  return (await open()).getAll("parts", startingWith(id));
}

/** The part takes the place of its pieces. */
export function writePart(part: ModelPart): Promise<void> {
  return write(async (db) => {
    const transaction = db.transaction(["parts", "pieces"], "readwrite");
    await Promise.all([
      transaction.objectStore("parts").put(part),
      transaction.objectStore("pieces").delete(startingWith(part.model, part.name)),
      transaction.done,
    ]);
  });
}

/** `file` must have been checked against its pin. */
export async function writeFile(model: CatalogueId, { name, sha256 }: PinnedFile, file: Blob): Promise<void> {
  const contents = name.endsWith(".json") ? { text: await file.text() } : { file };
  await writePart({ model, name, hash: hexToBytes(sha256), ...contents, tensors: [] });
}

/** In order of name and offset. */
export async function readPieces(id: CatalogueId): Promise<Piece[]> {
  return (await open()).getAll("pieces", startingWith(id));
}

export function writePiece(piece: Piece): Promise<void> {
  return write((db) => db.put("pieces", piece));
}

export async function deletePieces(id: CatalogueId, name: string): Promise<void> {
  await (await open()).delete("pieces", startingWith(id, name));
}

export function markVerified(id: CatalogueId): Promise<void> {
  return write((db) => db.put("verified", true, id));
}

export async function isModelStored(id: CatalogueId): Promise<boolean> {
  if (id === MEANING_MODEL.id) await moveCachedMeaningModel();
  return (await (await open()).get("verified", id)) === true;
}

const MEANING_CACHE = "scribe-meaning";

/** Format 1 kept this model's checked files in Cache Storage. They leave it only once they are stored here. */
async function moveCachedMeaningModel(): Promise<void> {
  if (!(await caches.has(MEANING_CACHE))) return;
  const { id, files } = MEANING_MODEL;
  for (const file of files) {
    const cached = await caches.match(`https://meaning.invalid/${file.name}`, { cacheName: MEANING_CACHE });
    if (cached) await writeFile(id, file, await cached.blob());
  }
  if ((await readParts(id)).length === files.length) await markVerified(id);
  await caches.delete(MEANING_CACHE);
}

export async function readGpuVerdict(machine: string): Promise<boolean | undefined> {
  return (await open()).get("gpuVerdicts", machine);
}

export async function writeGpuVerdict(machine: string, better: boolean): Promise<void> {
  await (await open()).put("gpuVerdicts", better, machine);
}

export interface StoredModel {
  bytes: number;
  /** False for a download that has not finished. */
  complete: boolean;
}

/** Undefined when nothing of the model is stored. */
export async function findStoredModel(id: CatalogueId): Promise<StoredModel | undefined> {
  const complete = await isModelStored(id);
  const sizes = [
    ...(await readParts(id)).flatMap(({ text = "", file, tensors }) => [
      file?.size ?? text.length,
      ...tensors.map(([, { data }]) => data.size),
    ]),
    ...(await readPieces(id)).map(({ data }) => data.size),
  ];
  return sizes.length > 0 ? { bytes: sizes.reduce((sum, size) => sum + size), complete } : undefined;
}

export async function deleteModel(id: CatalogueId): Promise<void> {
  const transaction = (await open()).transaction(["parts", "pieces", "verified"], "readwrite");
  await Promise.all([
    transaction.objectStore("verified").delete(id),
    transaction.objectStore("parts").delete(startingWith(id)),
    transaction.objectStore("pieces").delete(startingWith(id)),
    transaction.done,
  ]);
}

/** A whole model's files and tensors, by name. */
export async function readStoredModel(
  id: CatalogueId,
): Promise<{ files: Map<string, Blob>; tensors: Map<string, StoredTensor> }> {
  if (!(await isModelStored(id)))
    throw new ModelError("model-missing", `${CATALOGUE[id].repository} is not downloaded.`);
  const parts = await readParts(id);
  const files = parts.filter(({ tensors }) => tensors.length === 0);
  return {
    files: new Map(files.map(({ name, text = "", file }) => [name, file ?? new Blob([text])])),
    tensors: new Map(parts.flatMap(({ tensors }) => tensors)),
  };
}
