import "fake-indexeddb/auto";
import { openDB } from "idb";
import { expect, test } from "vitest";
import { z } from "zod";
import { database } from "@/lib/storage/database";
import { readKey, saveKey } from "@/lib/storage/keys";
import { defineRecords } from "@/lib/storage/records";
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

test("updates of a record at the same moment all count", async () => {
  const counter = defineRecords("counter", z.number());
  const project = { origin: "https://opencut.app", projectId: "one" };
  await Promise.all([1, 2, 3].map(() => counter.update(project, (value = 0) => value + 1)));
  expect(await counter.get(project)).toBe(3);
  expect(await counter.get({ ...project, origin: "http://localhost:3000" })).toBeUndefined();
});

test("a database from a newer version is left alone", async () => {
  await saveKey("test", "kept", "secret");
  const newer = await openDB(DATABASE_NAME, FORMAT + 1);
  await expect(transcriptionSettings.read()).rejects.toThrow(/newer version/);
  expect(await newer.get("keys", ["test", "kept"])).toMatchObject({ key: "secret" });
});
