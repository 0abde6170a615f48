import type { z } from "zod";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import { type Project, sameProject } from "./run";

/** Values of one kind, kept for each project. Leave `id` out when a project has only one. */
export interface Records<Value> {
  get(project: Project, id?: string): Promise<Value | undefined>;
  /** By id, in the order of the ids. */
  list(project: Project): Promise<Map<string, Value>>;
  put(project: Project, value: Value, id?: string): Promise<void>;
  /** Reads and writes in one transaction, so that two pages cannot undo each other. */
  update(project: Project, change: (value: Value | undefined) => Value, id?: string): Promise<Value>;
  delete(project: Project, id?: string): Promise<void>;
  clear(project: Project): Promise<void>;
  /** Calls back after any page, this one included, changes that project's values. */
  subscribe(project: Project, listener: () => void, signal: AbortSignal): void;
}

/** Values must be plain JSON, since they are exported. One that does not fit the schema reads as absent. */
export function defineRecords<Value>(kind: string, schema: z.ZodType<Value>): Records<Value> {
  const parse = (value: unknown) => schema.safeParse(value).data;
  const all = ({ origin, projectId }: Project) => startingWith(origin, projectId, kind);
  const changed = ({ origin, projectId }: Project) =>
    changes.post({ type: "record", project: { origin, projectId }, kind });

  return {
    async get({ origin, projectId }, id = "") {
      const stored = await (await database()).get("records", [origin, projectId, kind, id]);
      return stored && parse(stored.value);
    },
    async list(project) {
      const stored = await (await database()).getAll("records", all(project));
      return new Map(
        stored.flatMap(({ id, value }) => {
          const parsed = parse(value);
          return parsed === undefined ? [] : [[id, parsed] as const];
        }),
      );
    },
    async put({ origin, projectId }, value, id = "") {
      await (await database()).put("records", { origin, projectId, kind, id, value });
      changed({ origin, projectId });
    },
    async update({ origin, projectId }, change, id = "") {
      const { store, done } = (await database()).transaction("records", "readwrite");
      const stored = await store.get([origin, projectId, kind, id]);
      const value = change(stored && parse(stored.value));
      await Promise.all([store.put({ origin, projectId, kind, id, value }), done]);
      changed({ origin, projectId });
      return value;
    },
    async delete(project, id = "") {
      await (await database()).delete("records", [project.origin, project.projectId, kind, id]);
      changed(project);
    },
    async clear(project) {
      await (await database()).delete("records", all(project));
      changed(project);
    },
    subscribe(project, listener, signal) {
      changes.listen((change) => {
        const ours = change.type === "record" && change.kind === kind && sameProject(change.project, project);
        if (ours || change.type === "everything") listener();
      }, signal);
    },
  };
}
