import { readFileSync } from "node:fs";
import { DATABASE_NAME, STORES } from "@/lib/storage/schema";
import { expectPresentable, lastCard, send } from "../support/chat";
import { expect, test } from "../support/fixtures";
import { speech } from "../support/speech";

const read = (name: string) => readFileSync(`tests/fixtures/stored-data/format-1-${name}.json`, "utf8");

test("a project and a database as release 0.1.0 left them open whole", async ({ extension, editor }) => {
  test.skip((await editor.shape()) !== "params", "The project was saved by OpenCut's last commit.");
  const saved = JSON.parse(read("project"));
  const ids = new Map([
    ["http://localhost:3000", editor.origin],
    [saved.project.metadata.id, editor.projectId],
  ]);
  for (const { id, name } of saved.assets) {
    const [fixture, extension] = name.split(".");
    ids.set(id, (await editor.importMedia(speech(fixture)[extension === "mp4" ? "video" : "audio"])).id);
  }
  const here = (text: string) => JSON.parse([...ids].reduce((all, [old, now]) => all.replaceAll(old, now), text));
  const { settings, scenes } = here(read("project")).project;
  await editor.setProject({ canvasSize: settings.canvasSize, fps: settings.fps });
  await editor.editTracks((tracks) => Object.assign(tracks, scenes[0].tracks));

  await (await extension.open("manifest.json")).evaluate(
    ({ name, stores, data }) =>
      new Promise<void>((resolve, reject) => {
        indexedDB.deleteDatabase(name);
        const opening = indexedDB.open(name, 1);
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => resolve(opening.result.close());
        opening.onupgradeneeded = () => {
          for (const [storeName, { keyPath, indexes = {} }] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(storeName, { keyPath });
            for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
          }
          const put = (store: string, value: object) => opening.transaction?.objectStore(store).put(value);
          for (const record of data.records) put("records", record);
          for (const { windows, ...run } of data.runs) {
            put("runs", run);
            for (const window of windows)
              put("windows", { ...window, runId: run.id, envelope: Uint8Array.fromBase64(window.envelope) });
          }
        };
      }),
    { name: DATABASE_NAME, stores: STORES, data: here(read("session")) },
  );

  const panel = await extension.openPanel(editor);
  await expect(lastCard(panel, "Shorten pauses")).toContainText("Not applied yet");
  await expect(lastCard(panel, "Search")).toContainText(/\[00:\d\d\]/);
  await expect(panel.getByRole("log")).toContainText("We take the night train to Berlin.");
  await expect(panel.getByText("could not be shown")).toHaveCount(0);
  await expectPresentable(panel, "upgraded-chat");

  const text = panel.getByRole("application", { name: "Transcript" });
  await panel.getByRole("tab", { name: "Transcript" }).click();
  await expect(text).toContainText(/Ben.*best time to sow.*Ada.*oak/);
  await expect(text.getByRole("deletion")).toHaveText(["Um,", /^next week/]);
  await panel.getByRole("combobox", { name: "Transcript of" }).selectOption("german.ogg");
  await expect(text).toContainText("Guten Abend");
  await panel.getByRole("tab", { name: "Chat" }).click();

  await send(panel, "/restore");
  await lastCard(panel, "Restore cuts").getByRole("button", { name: "Restore 2 cuts" }).click();
  await expect(lastCard(panel, "Restore cuts")).toContainText("Restored 2 cuts.");
  await send(panel, "/captions");
  await expect(lastCard(panel, "Captions")).toContainText("Updated the track");
  expect((await editor.texts()).map(({ content }) => content).join(" ")).toMatch(/next\sweek/);
});
