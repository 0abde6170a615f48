import { type IDBPDatabase, openDB, unwrap } from "idb";
import { DATABASE_NAME, FORMAT, type Schema, STORES } from "./schema";

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** The database belongs to the extension's origin, so no page and no content script can open it. */
export function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>(DATABASE_NAME, FORMAT, {
    upgrade(db) {
      for (const [name, { keyPath, indexes = {} }] of Object.entries(STORES)) {
        const store = unwrap(db).createObjectStore(name, { keyPath });
        for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      }
    },
    blocking() {
      void connection?.then((db) => db.close());
      connection = undefined;
    },
    terminated() {
      connection = undefined;
    },
  }).catch((error: Error) => {
    connection = undefined;
    if (error.name !== "VersionError") throw error;
    throw new Error(
      "The stored data is from a newer version of Scribe and was left as it is. Update Scribe to use it.",
    );
  });
  return connection;
}

/** Every array key that begins with these parts. An array sorts after every string and number. */
export function startingWith(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}
