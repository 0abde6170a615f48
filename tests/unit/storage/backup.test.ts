import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { exportData } from "@/lib/storage/backup";
import { readEdits, speakerChoices } from "@/lib/storage/edits";
import { importData } from "@/lib/storage/import";
import { saveKey } from "@/lib/storage/keys";
import { CHAT } from "@/lib/storage/record-kinds";
import { listRecords } from "@/lib/storage/records";
import {
  deleteAllProjectData,
  deleteProjectData,
  deleteTranscript,
  listStoredProjects,
} from "@/lib/storage/stored-data";
import { serverSettings } from "@/lib/storage/transcription-settings";
import { readTranscripts } from "@/lib/storage/transcripts";
import { toDecibels } from "@/lib/transcript/envelope";
import { joinWords } from "@/lib/transcript/word";

const FORMAT_2 = readFileSync("tests/fixtures/stored-data/format-2.json", "utf8");
const source = { origin: "https://opencut.app", projectId: "bread", assetId: "kitchen" };
const importText = (text: string) => importData(new Blob([text]));
const otherProject = FORMAT_2.replaceAll('"bread"', '"bread-2"').replace("7d1f", "0000");

beforeEach(deleteAllProjectData);

test("the documented example is read", async () => {
  expect(await importText(FORMAT_2)).toEqual({
    added: { transcripts: 1, corrections: 1, choices: 1, messages: 1 },
    kept: {},
  });
  const transcript = (await readTranscripts(source)).spoken;
  expect(joinWords(transcript?.words ?? [])).toBe("Um, hello bakers.");
  expect([50, 80].map((frame) => toDecibels(transcript?.envelope[frame] ?? 0))).toEqual([-70, -20]);
  expect([...(await listRecords(source, CHAT)).values()]).toMatchObject([{ text: "transcribe my video" }]);
  expect(speakerChoices(await readEdits(source)).speakerNames.get("kitchen")).toBe("Host");
});

test("an export gives back what was imported, and no key or setting", async () => {
  await saveKey("transcription-server", "https://example.com/v1", "secret");
  await serverSettings.update({ address: "https://example.com/v1" });
  await importText(FORMAT_2);
  expect(JSON.parse(await (await exportData()).text())).toEqual(JSON.parse(FORMAT_2));
});

test("exporting or deleting one project leaves out another whose id begins the same", async () => {
  await importText(FORMAT_2);
  await importText(otherProject);
  expect(JSON.parse(await (await exportData(source)).text())).toEqual(JSON.parse(FORMAT_2));
  await deleteProjectData(source);
  expect(JSON.parse(await (await exportData()).text())).toEqual(JSON.parse(otherProject));
});

test("deleting a transcript keeps the project's chat and corrections", async () => {
  await importText(FORMAT_2);
  await deleteTranscript(source);
  expect((await readTranscripts(source)).spoken).toBeUndefined();
  expect(await listStoredProjects()).toMatchObject([{ assets: [], chatMessages: 1, otherRecords: 4 }]);
});

test("an import never replaces the user's later work", async () => {
  await importText(FORMAT_2.replace("Host", "Presenter").replaceAll("5c1e", "0000"));
  expect(await importText(FORMAT_2)).toEqual({ added: {}, kept: { choices: 1 } });
  expect(speakerChoices(await readEdits(source)).speakerNames.get("kitchen")).toBe("Presenter");
});

test("a file saved with a byte order mark is read", async () => {
  expect(await importText(`\ufeff${FORMAT_2}`)).toMatchObject({ added: { transcripts: 1 } });
});

test.each([
  [FORMAT_2.replace('"format": 2', '"format": 3'), /newer version/],
  [FORMAT_2.slice(0, 900), /cut off/],
  ["[]", /not one that Scribe exported/],
  [FORMAT_2.replace('"start": 0.6', '"start": "soon"'), /damaged at runs.0.windows.0.words.1.start/],
  [FORMAT_2.replace('"duration": 2', '"duration": 1e12'), /damaged at runs.0.duration/],
])("a bad file is refused whole (%#)", async (text, message) => {
  await expect(importText(text)).rejects.toThrow(message);
  expect(await listStoredProjects()).toEqual([]);
});

test.each(["latin1", "utf16le"] as const)("a file saved as %s is refused, not garbled", async (encoding) => {
  const text = `${encoding === "latin1" ? "" : "\ufeff"}${FORMAT_2.replace("Host", "Jörg")}`;
  await expect(importData(new Blob([Buffer.from(text, encoding)]))).rejects.toThrow(
    /not in UTF-8.*Nothing was imported/,
  );
  expect(await listStoredProjects()).toEqual([]);
});

test("an import brings no call that a panel would take up", async () => {
  const call = `"role": "tool", "tool": "transcribe_video", "args": { "again": true }, "caller": "user"`;
  expect(await importText(FORMAT_2.replace('"role": "user"', call))).not.toHaveProperty("added.messages");
});

test("a file past the limit is refused unread", async () => {
  await expect(importData({ size: 401e6 } as Blob)).rejects.toThrow(/larger than 400 MB/);
});
