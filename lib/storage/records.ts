import type { z } from "zod";
import { Failure } from "@/lib/results/failure";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import type { ProjectKey } from "./project-key";
import type { RecordKind } from "./record-kinds";

/** Without a value, it deletes the record. */
export interface RecordWrite {
  kind: RecordKind<unknown>;
  id: string;
  value?: unknown;
}

export const put = <Value>(kind: RecordKind<Value>, id: string, value: NoInfer<Value>): RecordWrite => ({
  kind,
  id,
  value,
});

export const remove = (kind: RecordKind<unknown>, id: string): RecordWrite => ({ kind, id });

const parse = <Value>(schema: z.ZodType<Value>, value: unknown) => schema.safeParse(value).data;

export async function readRecord<Value>({ origin, projectId }: ProjectKey, kind: RecordKind<Value>, id: string) {
  const stored = await (await database()).get("records", [origin, projectId, kind.name, id]);
  return stored && parse(kind.schema, stored.value);
}

/** By id, in the order of the ids. A record that does not fit its schema is left out, and stays stored. */
export async function listRecords<Value>({ origin, projectId }: ProjectKey, kind: RecordKind<Value>) {
  const records = new Map<string, Value>();
  for (const { id, value } of await (await database()).getAll("records", startingWith(origin, projectId, kind.name))) {
    const parsed = parse(kind.schema, value);
    if (parsed !== undefined) records.set(id, parsed);
  }
  return records;
}

/** Makes all of the writes or none. It refuses to write over a record that it cannot read. */
export async function writeRecords(
  { origin, projectId }: ProjectKey,
  writes: readonly RecordWrite[],
  author?: string,
): Promise<void> {
  const { store, done } = (await database()).transaction("records", "readwrite");
  const keyOf = ({ kind, id }: RecordWrite): [string, string, string, string] => [origin, projectId, kind.name, id];
  const stored = await Promise.all(writes.map((write) => store.get(keyOf(write))));
  if (writes.some(({ kind }, index) => stored[index] && parse(kind.schema, stored[index].value) === undefined)) {
    throw new Failure(
      "unreadable-record",
      "This would replace stored data that Scribe cannot read, so nothing was saved. Update Scribe, or export the project's data in the settings and then delete it.",
      "settings",
    );
  }
  await Promise.all([
    done,
    ...writes.map(({ kind, id, value }) =>
      value === undefined
        ? store.delete(keyOf({ kind, id }))
        : store.put({ origin, projectId, kind: kind.name, id, value }),
    ),
  ]);
  const keys = writes.map(({ kind, id }) => ({ kind: kind.name, id }));
  changes.post({ type: "records", project: { origin, projectId }, keys, author });
}

/** Ids give records their order: this one sorts after `latest`, even if the clock was set back. */
export function nextId(latest = ""): string {
  return `${Math.max(Date.now(), (Number.parseInt(latest, 10) || 0) + 1)}-${crypto.randomUUID().slice(0, 8)}`;
}
