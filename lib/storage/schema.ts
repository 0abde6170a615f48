import type { DBSchema } from "idb";
import type { Envelope } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Unwritten } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";
import type { ProjectKey } from "./project-key";
import type { Run } from "./run";

export const DATABASE_NAME = "scribe";

/** The version of the database and of exported files. */
export const FORMAT = 2;

export interface StoredWindow extends TimeRange {
  runId: string;
  words: Word[];
  unwritten?: Unwritten[];
  /** From `start`. */
  envelope: Envelope;
}

export interface StoredRecord extends ProjectKey {
  kind: string;
  id: string;
  value: unknown;
}

export interface Schema extends DBSchema {
  settings: { key: string; value: { group: string; values: Record<string, unknown> } };
  keys: { key: [string, string]; value: { purpose: string; address: string; key: string } };
  runs: { key: string; value: Run; indexes: { source: string[] } };
  windows: { key: [string, number]; value: StoredWindow };
  records: { key: [string, string, string, string]; value: StoredRecord };
}

export const STORES: Record<string, { keyPath: string | string[]; indexes?: Record<string, string[]> }> = {
  settings: { keyPath: "group" },
  keys: { keyPath: ["purpose", "address"] },
  runs: { keyPath: "id", indexes: { source: ["source.origin", "source.projectId", "source.assetId"] } },
  windows: { keyPath: ["runId", "start"] },
  records: { keyPath: ["origin", "projectId", "kind", "id"] },
};
