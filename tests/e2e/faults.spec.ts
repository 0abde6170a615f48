import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { cutWindows } from "@/lib/audio/windows";
import { startHeadless } from "@/scripts/lib/headless";
import { BridgeProbe } from "../support/bridge-probe";
import { lastCard, send } from "../support/chat";
import { EditorDriver } from "../support/editor-driver";
import { killOffscreenDocument, killServiceWorker, killWorkers } from "../support/faults";
import { expect, test } from "../support/fixtures";
import { speech } from "../support/speech";
import { seedSettings } from "../support/stored-data";
import { oneWord, startTranscriptionServer } from "../support/transcription-server";
import { asChunks, readAudio } from "../support/whisper/read-audio";

test("killed workers lose no word", async () => {
  const session = await startHeadless({ profile: "", keepDownloads: true });
  await session.updateSettings({ model: "whisper-tiny" });
  const long = speech("long");

  let killed: Promise<void> | undefined;
  const stages: string[] = [];
  const { fullText } = await session.transcribe(long.audio, {}, ({ stage }) => {
    if (stage !== stages.at(-1)) stages.push(stage);
    if (stage.startsWith("Transcribing")) killed ??= killWorkers(session.context);
  });
  await killed;
  expect(stages.filter((stage) => stage.startsWith("Loading"))).toHaveLength(2);
  for (const phrase of ["small house", "silver watch", "apple trees", "end of our story"]) {
    expect(fullText.split(phrase), phrase).toHaveLength(2);
  }
  await session.close();
});

/** Holds back its answer to each of the long recording's three windows until the test lets it go. */
async function startGatedServer() {
  const windows: { length: number; word: string; answered: Promise<void>; answer(): void; asked: number }[] = [];
  for await (const { samples } of cutWindows(asChunks(readAudio("-i", speech("long").audio)))) {
    let answer = () => {};
    const answered = new Promise<void>((resolve) => {
      answer = resolve;
    });
    const word = ["Alpha", "Bravo", "Charlie"][windows.length] ?? "";
    windows.push({ length: samples.length, word, answered, answer, asked: 0 });
  }
  const server = await startTranscriptionServer(async (upload) => {
    const window = windows.find(({ length }) => Math.abs(length - upload.samples.length) < SAMPLE_RATE / 4);
    if (window) window.asked++;
    await window?.answered;
    return oneWord(upload, window?.word ?? "Other");
  });
  return {
    ...server,
    answer: (index: number) => windows[index]?.answer(),
    timesAsked: () => windows.map(({ asked }) => asked),
  };
}

test("a job goes on from its finished windows after each interruption, in its own project", async ({
  extension,
  editor,
  editorUrl,
  panel,
}) => {
  const server = await startGatedServer();
  await seedSettings(panel, "transcription-server", { enabled: true, address: server.address });
  await editor.importMedia(speech("long").audio);
  await editor.save();
  const { projectId } = editor;

  await test.step("the same request twice is one job, and one Cancel leaves it to the other", async () => {
    await send(panel, "/transcribe");
    await send(panel, "/transcribe");
    server.answer(0);
    const cards = panel.getByRole("log").getByRole("group", { name: "Transcribe", exact: true });
    await expect(cards).toHaveText([/Alpha/, /Alpha/]);
    await cards.first().getByRole("button", { name: "Cancel" }).click();
    await expect(cards).toHaveText([/Cancelled/, /Transcribing/]);
    await expect.poll(server.timesAsked).toEqual([1, 1, 1]);
  });

  await test.step("the service worker and the offscreen document are killed", async () => {
    await killServiceWorker(extension.context);
    await killOffscreenDocument(panel);
    await expect.poll(server.timesAsked).toEqual([1, 2, 2]);
  });

  await test.step("the editor's tab closes", async () => {
    await editor.page.close();
    server.answer(1);
    const options = await extension.open("options.html");
    await expect(options.getByText("in part")).toBeVisible();
    const again = await EditorDriver.open(extension.context, editorUrl, projectId);
    const reopened = await extension.openPanel(again);
    await expect(lastCard(reopened, "Transcribe")).toContainText("Running in another tab or window.");
    await panel.close();
    await expect(lastCard(reopened, "Transcribe")).toContainText("Bravo");
    expect(server.timesAsked()).toEqual([1, 2, 2]);
    await Promise.all([again.page.close(), reopened.close()]);
  });

  await test.step("the extension is updated, and the scene is switched", async () => {
    const again = await EditorDriver.open(extension.context, editorUrl, projectId);
    const before = await extension.openPanel(again);
    await extension.update();
    await expect.poll(() => before.isClosed()).toBe(true);
    await expect(async () => {
      // A panel left by an earlier try would keep the request from this one.
      for (const page of extension.context.pages()) if (page.url().includes("sidepanel")) await page.close();
      const updated = await extension.openPanel(again);
      await expect(lastCard(updated, "Transcribe")).toContainText("Transcribing", { timeout: 10_000 });
    }).toPass({ timeout: 60_000 });
    await expect.poll(server.timesAsked).toEqual([1, 2, 3]);
    await (await BridgeProbe.open(extension, again.page)).apply([], { newSceneName: "Second" });
    await again.save();
  });

  await test.step("the browser restarts, and another project is opened before the job ends", async () => {
    await extension.restart();
    const again = await EditorDriver.open(extension.context, editorUrl, projectId);
    const restored = await extension.openPanel(again);
    await expect.poll(server.timesAsked).toEqual([1, 2, 4]);

    const other = await EditorDriver.open(extension.context, editorUrl);
    await other.importMedia(speech("short").audio);
    const otherPanel = await extension.openPanel(other);
    await send(otherPanel, "/transcribe");
    await expect(lastCard(otherPanel, "Transcribe")).toContainText("waiting its turn");
    await other.reload();

    server.answer(2);
    await expect(lastCard(restored, "Transcribe").getByRole("button", { name: /^\[/ })).toHaveText([
      /^\[00:[01]\d\] Alpha/,
      /^\[00:2\d\] Bravo/,
      /^\[0[01]:\d\d\] Charlie/,
    ]);
    await expect(lastCard(otherPanel, "Transcribe").getByRole("button", { name: /^\[/ })).toHaveText([/Other/]);
    expect(server.timesAsked()).toEqual([1, 2, 4]);
  });
  server.close();
});
