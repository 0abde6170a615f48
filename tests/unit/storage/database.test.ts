import "fake-indexeddb/auto";
import { openDB } from "idb";
import { expect, test } from "vitest";
import { z } from "zod";
import { database } from "@/lib/storage/database";
import { readKey, saveKey } from "@/lib/storage/keys";
import { listRecords, put, writeRecords } from "@/lib/storage/records";
import { DATABASE_NAME, FORMAT } from "@/lib/storage/schema";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";

test("a bad setting is refused, and a bad stored one costs no other", async () => {
  await expect(transcriptionSettings.update({ mirrorUrl: "ftp://mirror" })).rejects.toThrow(/http/);
  await (await database()).put("settings", { group: "transcription", values: { model: "huge", language: "de" } });
  expect(await transcriptionSettings.read()).toEqual({ ...transcriptionSettings.defaults, language: "de" });
});

test("a key is found only for the address that it was entered for", async () => {
  await saveKey("test", "https://one.example/v1", "secret");
  expect(await readKey("test", "https://one.example/v1")).toBe("secret");
  expect(await readKey("test", "https://two.example/v1")).toBeUndefined();
});

test("a record that cannot be read is left out, and is never written over", async () => {
  const project = { origin: "https://opencut.app", projectId: "one" };
  const [numbers, texts] = [z.number(), z.string()].map((schema) => ({ name: "thing", schema: schema as z.ZodType }));
  await writeRecords(project, [put(texts, "a", "from a later release")]);
  expect(await listRecords(project, numbers)).toEqual(new Map());
  await expect(writeRecords(project, [put(numbers, "b", 2), put(numbers, "a", 1)])).rejects.toThrow(/cannot read/);
  expect(await listRecords(project, texts)).toEqual(new Map([["a", "from a later release"]]));
  expect(await listRecords(project, numbers)).toEqual(new Map());
  expect(await listRecords({ ...project, origin: "http://localhost:3000" }, texts)).toEqual(new Map());
});

test("a database from a newer version is left alone", async () => {
  await saveKey("test", "kept", "secret");
  const newer = await openDB(DATABASE_NAME, FORMAT + 1);
  await expect(transcriptionSettings.read()).rejects.toThrow(/newer version/);
  expect(await newer.get("keys", ["test", "kept"])).toMatchObject({ key: "secret" });
});
