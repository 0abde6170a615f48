import type { z } from "zod";
import { changes } from "./changes";
import { database } from "./database";

export interface SettingsGroup<Values> {
  defaults: Values;
  read(): Promise<Values>;
  /** Rejects, storing nothing, when a value is not valid. */
  update(patch: Partial<Values>): Promise<void>;
  /** Calls back with the present values, and again whenever any page changes them. */
  subscribe(listener: (values: Values) => void, signal: AbortSignal): void;
}

/** Every field of the schema needs a default. Keys belong in `keys.ts`, never here. */
export function defineSettings<Shape extends Record<string, z.ZodType>>(
  group: string,
  schema: z.ZodObject<Shape>,
): SettingsGroup<z.output<typeof schema>> {
  async function read() {
    const stored = await (await database()).get("settings", group);
    // One bad value must not cost the user the others.
    const valid = Object.entries(stored?.values ?? {}).filter(
      ([name, value]) => schema.shape[name]?.safeParse(value).success,
    );
    return schema.parse(Object.fromEntries(valid));
  }

  return {
    defaults: schema.parse({}),
    read,
    async update(patch) {
      const checked = schema.safeParse(patch);
      if (!checked.success) throw new Error(checked.error.issues[0]?.message);
      const { store, done } = (await database()).transaction("settings", "readwrite");
      const stored = await store.get(group);
      await Promise.all([store.put({ group, values: { ...stored?.values, ...patch } }), done]);
      changes.post({ type: "settings", group });
    },
    subscribe(listener, signal) {
      const tell = () => read().then((values) => signal.aborted || listener(values));
      changes.listen((change) => change.type === "settings" && change.group === group && tell(), signal);
      void tell();
    },
  };
}
