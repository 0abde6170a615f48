import { database } from "./database";

/** A key is filed under the address it was entered for, so a changed address finds none. Keys are never exported. */
export async function readKey(purpose: string, address: string): Promise<string | undefined> {
  return (await (await database()).get("keys", [purpose, address]))?.key;
}

/** An empty key deletes the stored one. */
export async function saveKey(purpose: string, address: string, key: string): Promise<void> {
  const db = await database();
  await (key ? db.put("keys", { purpose, address, key }) : db.delete("keys", [purpose, address]));
}
