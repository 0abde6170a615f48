import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { messageSchema } from "@/lib/agent/message";
import { exportData, importData } from "@/lib/storage/backup";
import { defineChats } from "@/lib/storage/chats";
import { saveKey } from "@/lib/storage/keys";
import {
  deleteAllProjectData,
  deleteProjectData,
  deleteTranscript,
  listStoredProjects,
} from "@/lib/storage/stored-data";
import { transcriptEdits } from "@/lib/storage/transcript-edits";
import { serverSettings } from "@/lib/storage/transcription-settings";
import { readTranscript } from "@/lib/storage/transcripts";
import { toDecibels } from "@/lib/transcript/envelope";
import { joinWords } from "@/lib/transcript/word";

const FORMAT_1 = readFileSync("tests/fixtures/stored-data/format-1.json", "utf8");
const source = { origin: "https://opencut.app", projectId: "bread", assetId: "kitchen" };
const importText = (text: string) => importData(new Blob([text]));
const otherProject = FORMAT_1.replaceAll('"bread"', '"bread-2"').replace("7d1f", "0000");

beforeEach(deleteAllProjectData);

test("format 1 is read", async () => {
  expect(await importText(FORMAT_1)).toEqual({ transcripts: 1, records: 2, kept: 0 });
  const transcript = await readTranscript(source);
  expect(joinWords(transcript?.words ?? [])).toBe("Um, hello bakers.");
  expect([50, 80].map((frame) => toDecibels(transcript?.envelope[frame] ?? 0))).toEqual([-70, -20]);
  expect(await defineChats(messageSchema).load(source)).toMatchObject([{ text: "transcribe my video" }]);
  expect((await transcriptEdits.get(source))?.tracks.main?.speaker).toBe("Host");
});

test("an export gives back what was imported, and no key or setting", async () => {
  await saveKey("transcription-server", "https://example.com/v1", "secret");
  await serverSettings.update({ address: "https://example.com/v1" });
  await importText(FORMAT_1);
  expect(JSON.parse(await (await exportData()).text())).toEqual(JSON.parse(FORMAT_1));
});

test("exporting or deleting one project leaves out another whose id begins the same", async () => {
  await importText(FORMAT_1);
  await importText(otherProject);
  expect(JSON.parse(await (await exportData(source)).text())).toEqual(JSON.parse(FORMAT_1));
  await deleteProjectData(source);
  expect(JSON.parse(await (await exportData()).text())).toEqual(JSON.parse(otherProject));
});

test("deleting a transcript keeps the project's chat and corrections", async () => {
  await importText(FORMAT_1);
  await deleteTranscript(source);
  expect(await readTranscript(source)).toBeUndefined();
  expect(await listStoredProjects()).toMatchObject([{ assets: [], chatMessages: 1, otherRecords: 1 }]);
});

test("an import never replaces the user's later work", async () => {
  await importText(FORMAT_1.replace("Host", "Presenter"));
  expect(await importText(FORMAT_1)).toEqual({ transcripts: 0, records: 0, kept: 3 });
  expect((await transcriptEdits.get(source))?.tracks.main?.speaker).toBe("Presenter");
});

test("a file saved with a byte order mark is read", async () => {
  expect(await importText(`\ufeff${FORMAT_1}`)).toMatchObject({ transcripts: 1 });
});

test.each([
  [FORMAT_1.replace('"format": 1', '"format": 2'), /newer version/],
  [FORMAT_1.slice(0, 900), /cut off/],
  ["[]", /not one that Scribe exported/],
  [FORMAT_1.replace('"start": 0.6', '"start": "soon"'), /damaged at runs.0.windows.0.words.1.start/],
  [FORMAT_1.replace('"duration": 2', '"duration": 1e12'), /damaged at runs.0.duration/],
])("a bad file is refused whole (%#)", async (text, message) => {
  await expect(importText(text)).rejects.toThrow(message);
  expect(await listStoredProjects()).toEqual([]);
});

test("a file past the limit is refused unread", async () => {
  await expect(importData({ size: 401e6 } as Blob)).rejects.toThrow(/larger than 400 MB/);
});
