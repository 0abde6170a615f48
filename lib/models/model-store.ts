import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { StoredTensor } from "@/lib/whisper/graphs/graph";
import { assembleModel, type WhisperModel } from "@/lib/whisper/model";
import { MODEL_IDS, type ModelId } from "./catalogue";

/** One JSON file or one tensor of a checkpoint. A download resumes after the parts that are stored. */
export interface ModelPart {
  model: ModelId;
  name: string;
  /** The SHA-256 of the bytes as they were downloaded. */
  hash: Uint8Array;
  text?: string;
  tensors: [string, StoredTensor][];
}

interface Schema extends DBSchema {
  parts: { key: [ModelId, string]; value: ModelPart };
  /** A model is used only once it is listed here. */
  verified: { key: ModelId; value: true };
  /** Whether the GPU proved better than the CPU, by model and machine. */
  gpuVerdicts: { key: string; value: boolean };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  database ??= openDB<Schema>("scribe-whisper", 1, {
    upgrade(db) {
      db.createObjectStore("parts", { keyPath: ["model", "name"] });
      db.createObjectStore("verified");
      db.createObjectStore("gpuVerdicts");
    },
  });
  return database;
}

const partsOf = (id: ModelId) => IDBKeyRange.bound([id], [id, []]);

export async function readParts(id: ModelId): Promise<ModelPart[]> {
  return (await open()).getAll("parts", partsOf(id));
}

export async function writePart(part: ModelPart): Promise<void> {
  await (await open()).put("parts", part);
}

export async function markVerified(id: ModelId): Promise<void> {
  await (await open()).put("verified", true, id);
}

export async function isModelStored(id: ModelId): Promise<boolean> {
  return (await (await open()).get("verified", id)) === true;
}

export async function readGpuVerdict(machine: string): Promise<boolean | undefined> {
  return (await open()).get("gpuVerdicts", machine);
}

export async function writeGpuVerdict(machine: string, better: boolean): Promise<void> {
  await (await open()).put("gpuVerdicts", better, machine);
}

export interface StoredModel {
  id: ModelId;
  bytes: number;
  /** False for a download that has not finished. */
  complete: boolean;
}

export async function listStoredModels(): Promise<StoredModel[]> {
  const sizeOf = ({ text = "", tensors }: ModelPart) =>
    tensors.reduce((sum, [, { data }]) => sum + data.size, text.length);
  const models = await Promise.all(
    MODEL_IDS.map(async (id) => ({
      id,
      bytes: (await readParts(id)).reduce((sum, part) => sum + sizeOf(part), 0),
      complete: await isModelStored(id),
    })),
  );
  return models.filter(({ bytes }) => bytes > 0);
}

export async function deleteModel(id: ModelId): Promise<void> {
  const transaction = (await open()).transaction(["parts", "verified"], "readwrite");
  await Promise.all([
    transaction.objectStore("verified").delete(id),
    transaction.objectStore("parts").delete(partsOf(id)),
    transaction.done,
  ]);
}

export async function readModel(id: ModelId): Promise<WhisperModel> {
  if (!(await isModelStored(id))) throw new Error(`${id} is not downloaded.`);
  const parts = await readParts(id);
  const text = async (file: string) => parts.find(({ name }) => name === file)?.text ?? "";
  return assembleModel(text, new Map(parts.flatMap(({ tensors }) => tensors)));
}
