import { join } from "node:path";
import { MODELS } from "@/lib/models/catalogue";
import { MODEL_CACHE, startModelMirror } from "@/scripts/lib/model-mirror";
import { expectPresentable, lastCard, send } from "../support/chat";
import { EditorDriver, SOFTWARE_GRAPHICS } from "../support/editor-driver";
import { Extension } from "../support/extension";
import { test as base, expect, isRealOpenCut } from "../support/fixtures";
import { originsAskedByExtension } from "../support/net-log";
import { speech } from "../support/speech";

const SLOW = { timeout: 180_000 };

const test = base.extend<{ netLog: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  netLog: ({}, use, info) => use(info.outputPath("net-log.json")),
  async extension({ headless, netLog }, use) {
    const args = [`--log-net-log=${netLog}`, ...(isRealOpenCut ? SOFTWARE_GRAPHICS : [])];
    const extension = await Extension.launch({ headless, args });
    await use(extension);
    await extension.close();
  },
});

test("a newcomer gets a transcript, which outlasts the panel and the browser", async ({
  extension,
  editor,
  editorUrl,
  panel,
  netLog,
}) => {
  const mirror = await startModelMirror();
  const [short, long] = [speech("short"), speech("long")];
  const card = lastCard(panel, "Transcribe");

  await test.step("an empty project and a strange request get plain answers", async () => {
    await expect(panel.getByText("Import a video into OpenCut")).toBeVisible();
    await expectPresentable(panel, "welcome");
    await panel.getByRole("button", { name: "Transcribe my video" }).click();
    await expect(card).toContainText("This project has no media yet");
    await send(panel, "bake me a cake");
    await expect(panel.getByText("I did not understand that")).toBeVisible();
    await panel.getByRole("button", { name: "/context" }).click();
    await panel.keyboard.press("Enter");
    await expect(lastCard(panel, "Project")).toContainText("has 0 assets");
  });

  const options = await extension.open("options.html");
  await options.getByLabel("Model source").selectOption("mirror");
  await options.getByLabel("Mirror address").fill(mirror.url);
  await options.getByLabel("Mirror address").press("Enter");
  await expect(options.getByText("The mirror is saved")).toBeVisible();
  await panel.bringToFront();

  await test.step("the download needs consent, and the rows move the playhead", async () => {
    const asset = await editor.importMedia(short.video);
    await editor.addClips({ asset, start: 10, trimStart: 1 });
    await send(panel, "transcribe my video");
    await card.getByRole("button", { name: "Download and listen (151 MB)" }).click();
    await expect(card).toContainText(
      /is in English. The Parakeet speech model is a 2.5\d* GB download.*, about \d/,
      SLOW,
    );
    await expectPresentable(panel, "consent");
    await card.getByRole("button", { name: "Use Tiny (downloaded)" }).click();
    await expect(card).toContainText("English · 00:08 · Tiny model on the", SLOW);
    await expect(card.getByRole("button", { name: /^\[/ })).toHaveText(
      short.sentences.map(({ text }) => new RegExp(`^\\[00:0\\d\\] ${text.slice(0, -1)}.$`, "i")),
    );
    await card.getByRole("button", { name: "It takes about an hour" }).click();
    const expected = 10 - 1 + (short.sentences[2]?.start ?? Number.NaN);
    await expect.poll(async () => (await editor.playhead()).time).toBeCloseTo(expected, 0);
    await expectPresentable(panel, "transcript");
  });

  await test.step("with two assets it asks which, and a call can be cancelled", async () => {
    await editor.importMedia(long.audio);
    await send(panel, "/transcribe in German with the turbo model");
    await card.getByRole("button", { name: "long.ogg" }).click();
    await expect(card).toContainText("six times as long");
    await expect(card.getByRole("button", { name: "Cancel" })).toBeInViewport();
    await card.getByRole("button", { name: "Cancel" }).click();
    await expect(card).toContainText("Cancelled.");
  });

  await test.step("a job goes on while the panel is closed", async () => {
    // This looks at every frame, so it sees the stage however fast the machine is.
    const live = panel.waitForFunction(
      () => /Transcribing long.ogg.*\d+%/s.test(document.body.textContent),
      null,
      SLOW,
    );
    await Promise.all([live, send(panel, "transcribe long.ogg")]);
    await panel.close();
    const reopened = await extension.openPanel(editor);
    await expect(lastCard(reopened, "Transcribe")).toContainText("English · 01:08", SLOW);
    await expect(lastCard(reopened, "Transcribe")).toContainText("a small house by the sea");
  });

  await test.step("the settings show the choice, delete the model, and add it from a folder", async () => {
    await options.reload();
    await expect(options.getByLabel("Default model")).toHaveValue("whisper-tiny");
    await expect(options.getByText(/The last transcription ran on the [CG]PU/)).toBeVisible();
    await expect(options.getByLabel("Spoken language").getByRole("option")).toHaveCount(103);
    const tiny = options.getByRole("listitem", { name: "Tiny" });
    await expect(tiny).toContainText(/Downloaded, \d+ MB on disk/);
    await expectPresentable(options, "settings");
    const deleteTiny = async () => {
      await tiny.getByRole("button", { name: "Delete Tiny" }).click();
      await options.getByRole("menuitem").click();
      await expect(tiny).toContainText("151 MB to download");
    };
    await deleteTiny();

    await options.getByLabel("Model source").selectOption("folder");
    const { repository, revision } = MODELS["whisper-tiny"];
    const choosing = options.waitForEvent("filechooser");
    await tiny.getByRole("button", { name: "Choose folder" }).click();
    await (await choosing).setFiles(join(MODEL_CACHE, repository, "resolve", revision));
    await expect(tiny).toContainText("Downloaded,", SLOW);
    await deleteTiny();
  });

  const { projectId } = editor;
  await editor.save();
  await extension.context.close();
  expect(originsAskedByExtension(netLog)).toEqual([mirror.url]);
  await mirror.close();

  await test.step("after a restart the chat is back, and asking again needs no model", async () => {
    await extension.restart();
    const again = await EditorDriver.open(extension.context, editorUrl, projectId);
    const restored = await extension.openPanel(again);
    await expect(restored.getByRole("log")).toContainText("bake me a cake");
    await send(restored, "Please transcribe SHORT.MP4.");
    await expect(lastCard(restored, "Transcribe")).toContainText("Welcome to the kitchen");

    await again.page.goto(`${editorUrl}/projects`);
    await expect(restored.getByRole("heading", { name: "Open a project" })).toBeVisible();
    await again.newProject();
    await expect(restored.getByRole("button", { name: "Show all commands" })).toBeVisible();
    await again.page.goto("about:blank");
    await expect(restored.getByRole("heading", { name: "This tab is not an OpenCut editor" })).toBeVisible();
    await expectPresentable(restored, "not-editor");
  });
});
