import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { deleteDB, openDB } from "idb";
import { beforeEach, describe, expect, test } from "vitest";
import { exportData } from "@/lib/storage/backup";
import { database } from "@/lib/storage/database";
import { correctionsInForce, nextStep, readEdits } from "@/lib/storage/edits";
import { importData } from "@/lib/storage/import";
import { awaitsClick } from "@/lib/storage/message";
import { CHAT } from "@/lib/storage/record-kinds";
import { listRecords } from "@/lib/storage/records";
import { DATABASE_NAME, STORES } from "@/lib/storage/schema";
import { deleteTranscript, listStoredProjects } from "@/lib/storage/stored-data";
import { readTranscripts } from "@/lib/storage/transcripts";
import { applyCorrections } from "@/lib/transcript/corrections";
import { joinWords } from "@/lib/transcript/word";

const read = (name: string) => readFileSync(`tests/fixtures/stored-data/${name}.json`, "utf8");

/** Exported by release 0.1.0 after a sitting in real OpenCut. */
const SESSION = read("format-1-session");

/** Stores a format 1 export's contents as that release's database held them. */
async function storeAsFormat1(text: string): Promise<void> {
  const { runs, records } = JSON.parse(text);
  const db = await openDB(DATABASE_NAME, 1, {
    upgrade(db) {
      for (const [name, { keyPath, indexes = {} }] of Object.entries(STORES)) {
        const store = db.createObjectStore(name, { keyPath });
        for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      }
    },
  });
  for (const { windows, ...run } of runs) {
    await db.put("runs", run);
    for (const window of windows) {
      await db.put("windows", {
        ...window,
        runId: run.id,
        envelope: new Uint8Array(Buffer.from(window.envelope, "base64")),
      });
    }
  }
  for (const record of records) await db.put("records", record);
  db.close();
}

async function open(name: string) {
  const [project] = await listStoredProjects();
  const asset = project.assets.find((asset) => asset.name === name);
  if (!asset) throw new Error(`${name} is not listed.`);
  const stored = await readTranscripts(asset.source);
  const corrections = correctionsInForce(await readEdits(project)).filter(
    ({ assetId }) => assetId === asset.source.assetId,
  );
  const [spoken, translation] = [undefined, true].map((kind) =>
    joinWords(
      applyCorrections(
        (kind ? stored.translation : stored.spoken)?.words ?? [],
        corrections.filter(({ translation }) => translation === kind),
      ),
    ),
  );
  return { ...asset, project, spoken, translation };
}

beforeEach(() => deleteDB(DATABASE_NAME));

describe.each([
  ["database", storeAsFormat1],
  ["export", (text: string) => importData(new Blob([text]))],
])("a format 1 %s", (_, load) => {
  test("opens with each recording's words and corrections", async () => {
    await load(SESSION);
    expect((await open("rough.mp4")).spoken).toMatch(/sow.*sow.*water/);
    expect(await open("guest.ogg")).toMatchObject({ model: "whisper-base", spoken: expect.stringContaining("oak") });
    expect(await open("long.ogg")).toMatchObject({ complete: false, spoken: expect.stringMatching(/\w+ \w+/) });
    const { project } = await open("short.ogg");
    const edits = await readEdits(project);
    expect([...edits.tracks.values()]).toEqual(
      expect.arrayContaining([{ speaker: "Ben" }, { speaker: "Ada" }, { role: "ignore" }]),
    );
    const redo = nextStep(edits, "redo");
    expect([...edits.corrections.values()].find(({ step }) => step === redo)?.text).toContain("rain");
  });

  test("has its transcript back from under a translation, each with its own corrections", async () => {
    await load(SESSION);
    const { spoken, translation } = await open("german.ogg");
    expect(spoken).toMatch(/^Guten Abend.* Zug /);
    expect(translation).toContain("We take the night train to Berlin.");
    expect(translation).not.toContain("Abend");
  });

  test("keeps every message and the open list, and loses their quotations with the transcript", async () => {
    await load(SESSION);
    const { project, source } = await open("rough.mp4");
    const messages = [...(await listRecords(project, CHAT)).values()];
    expect(messages).toHaveLength(
      JSON.parse(SESSION).records.filter(({ kind }: { kind: string }) => kind === "chat").length,
    );
    expect(messages.filter((message) => message.role === "tool" && awaitsClick(message))).toMatchObject([
      { tool: "remove_pauses" },
    ]);
    expect(JSON.stringify(messages)).toMatch(/best time to/);
    await deleteTranscript(source);
    const kept = [...(await listRecords(project, CHAT)).values()];
    expect(JSON.stringify(kept.filter(({ role }) => role !== "user"))).not.toMatch(/best time to/);
  });

  test("gains nothing from its own export", async () => {
    await load(SESSION);
    const nothing = { added: {}, kept: {} };
    expect(await importData(new Blob([SESSION]))).toEqual(nothing);
    expect(await importData(await exportData())).toEqual(nothing);
  });

  test("keeps a record that cannot be read", async () => {
    await load(read("format-1").replace('"done": []', '"done": "unreadable"'));
    expect((await open("Kitchen.mp4")).spoken).toBe("Um, hello bakers.");
    expect(await (await exportData()).text()).toContain('"done":"unreadable"');
  });
});

test("a database that cannot be upgraded stays as it was", async () => {
  await storeAsFormat1(read("format-1").replace('"chosenAt"', '"misspelt"'));
  await expect(database()).rejects.toThrow(/could not be upgraded and was left as it is/);
  const old = await openDB(DATABASE_NAME);
  expect([old.version, await old.count("records")]).toEqual([1, 2]);
  old.close();
});
