import { type IDBPDatabase, openDB, unwrap } from "idb";
import { Failure, toFailed } from "@/lib/results/failure";
import { DATABASE_NAME, FORMAT, type Schema, STORES } from "./schema";
import { upgradeDatabase } from "./upgrade";

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** The database belongs to the extension's origin, so no page and no content script can open it. */
export function database(): Promise<IDBPDatabase<Schema>> {
  let upgradeError: unknown;
  connection ??= openDB<Schema>(DATABASE_NAME, FORMAT, {
    upgrade(db, stored, _current, transaction) {
      if (stored === 0) return createStores(unwrap(db));
      transaction.done.catch(() => {});
      // The old format stays whole unless every step succeeds.
      upgradeDatabase(transaction, stored).catch((error) => {
        upgradeError = error;
        if (!transaction.error) transaction.abort();
      });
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
    if (upgradeError) {
      const cause = toFailed(upgradeError).text;
      throw new Failure("upgrade-failed", `The stored data could not be upgraded and was left as it is. ${cause}`);
    }
    if (error.name !== "VersionError") throw error;
    throw new Failure(
      "newer-format",
      "The stored data is from a newer version of Scribe and was left as it is. Update Scribe to use it.",
    );
  });
  return connection;
}

function createStores(db: IDBDatabase): void {
  for (const [name, { keyPath, indexes = {} }] of Object.entries(STORES)) {
    const store = db.createObjectStore(name, { keyPath });
    for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
  }
}

/** Every array key that begins with these parts. An array sorts after every string and number. */
export function startingWith(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}
