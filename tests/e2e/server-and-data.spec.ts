import { readFile } from "node:fs/promises";
import { expectPresentable, lastCard, send } from "../support/chat";
import { expect, test } from "../support/fixtures";
import { speech } from "../support/speech";
import { oneWord, startTranscriptionServer } from "../support/transcription-server";

const KEY = "sk-not-a-real-key";

test("a server is used only once chosen, and its transcript can be exported, deleted and imported", async ({
  extension,
  editor,
  panel,
}) => {
  const server = await startTranscriptionServer((upload) =>
    upload.authorization === `Bearer ${KEY}` ? oneWord(upload) : new Response(null, { status: 401 }),
  );
  const options = await extension.open("options.html");
  const form = options.getByRole("region", { name: "Transcription on a server" });
  const data = options.getByRole("region", { name: "Stored data" });
  const card = lastCard(panel, "Transcribe");
  await editor.importMedia(speech("short").video);

  await test.step("testing a server does not switch it on", async () => {
    await form.getByLabel("Server address").fill(`${server.address}/audio/transcriptions`);
    await expect(form).toContainText(`will be sent to ${new URL(server.address).host}`);
    await form.getByRole("button", { name: "Test server" }).click();
    await expect(form.getByRole("alert")).toContainText("refused the key");
    await form.getByLabel("Server key").fill(KEY);
    await form.getByRole("button", { name: "Test server" }).click();
    await expect(form).toContainText("The server transcribed");
    await send(panel, "/transcribe");
    await expect(card).toContainText("MB download");
    await card.getByRole("button", { name: "Cancel" }).click();
    expect(server.uploads).toHaveLength(2);
  });

  await test.step("once chosen it transcribes, and missing word times are told", async () => {
    await form.getByRole("button", { name: "Use this server" }).click();
    await expect(form).toContainText("are now sent to");
    await send(panel, "/transcribe");
    await expect(card.getByRole("button", { name: "[00:03] Hello." })).toBeVisible();
    server.answer = () => ({ text: "Guten Tag." });
    await send(panel, "/transcribe in German");
    await expect(card).toContainText("The server gave no word times");
    await expect(data).toContainText("short.mp4");
    await expectPresentable(options, "server-and-data");
  });

  await test.step("what was exported comes back after all was deleted", async () => {
    const download = options.waitForEvent("download");
    await data.getByRole("button", { name: "Export all" }).click();
    const path = await (await download).path();
    expect(await readFile(path, "utf8")).not.toContain(KEY);
    await data.getByRole("button", { name: "Delete all" }).click();
    await options.getByRole("menuitem").click();
    await expect(data).toContainText("Nothing is stored yet");
    await expect(card).toBeHidden();

    await data.locator("input[type=file]").setInputFiles(path);
    await expect(data).toContainText("Imported 1 transcript and");
    await expect(card).toContainText("Guten Tag.");
    await send(panel, "/transcribe language=auto");
    await expect(card).toContainText("Hello.");
    expect(server.uploads).toHaveLength(4);
  });

  await test.step("switching the server off ends a job that is using it", async () => {
    server.answer = () => new Promise(() => {});
    await send(panel, "/transcribe in French");
    await expect.poll(() => server.uploads.length).toBe(5);
    await form.getByRole("button", { name: "Stop using the server" }).click();
    await expect(card).toContainText("The server was switched off");
  });
  server.close();
});
