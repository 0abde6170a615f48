import type { Page } from "@playwright/test";
import { expectPresentable, lastCard, send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { expect, test } from "../support/fixtures";
import { speech } from "../support/speech";
import { seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

const SRT = [
  "1\n00:00:00,500 --> 00:00:02,000\nZoë: Welcome to the <i>Kitchen</i>!",
  "2\n00:00:03,000 --> 00:00:04,500\nBob: We bake bread.\nDo subscribe right now.",
  "3\n00:00:05,000 --> 00:00:07,000\nZoë: Thank you for watching.",
].join("\n\n");

const file = (buffer: Buffer) => ({ name: "Kitchen.srt", mimeType: "text/plain", buffer });

async function addRecording(editor: EditorDriver, panel: Page) {
  const { video, duration } = speech("short");
  const asset = await editor.importMedia(video);
  const words = speak("welcome to the kitchen [1] we bake bred [1] thank you for watching", { start: 0.5 });
  await seedTranscript(panel, { source: editor.sourceOf(asset), words, duration });
  await editor.addClips({ asset });
}

test("a script goes onto the words from a file, and is undone in one step", async ({ editor, panel }) => {
  await addRecording(editor, panel);
  await panel.getByRole("tab", { name: "Transcript" }).click();
  const view = panel.getByRole("region", { name: "Transcript view" });
  const sheet = panel.getByRole("region", { name: "Import a script" });
  const field = sheet.getByRole("textbox", { name: "Script" });
  await view.getByRole("button", { name: "More" }).click();
  await panel.getByRole("menuitem", { name: "Import a script or subtitles" }).click();
  await expect(field).toBeFocused();

  await panel.keyboard.insertText("The ship went to the end of the world.");
  await sheet.getByRole("button", { name: "Put on the transcript" }).press("Enter");
  await expect(sheet.getByRole("alert")).toContainText("It may be for another recording");
  await expect(field).toBeFocused();
  await sheet.locator("input[type=file]").setInputFiles(file(Buffer.from(SRT, "latin1")));
  await expect(sheet.getByRole("alert")).toContainText("Kitchen.srt: Line 3 is not text in UTF-8");
  await expectPresentable(panel, "script-refused");
  await sheet.locator("input[type=file]").setInputFiles(file(Buffer.from(`\ufeff${SRT}`, "utf16le")));
  await expect(field).toHaveValue(SRT);
  await expectPresentable(panel, "script-form");

  await sheet.getByRole("button", { name: "Put on the transcript" }).click();
  await expect(sheet.getByRole("group", { name: "Not heard" })).toContainText("Do subscribe right now.");
  await expect(view).toContainText(/Zoë.*Welcome to the Kitchen!.*Bob.*We bake bread\./s);
  await expectPresentable(panel, "script-report");
  await sheet.getByRole("button", { name: "Go to 00:04" }).click();
  await expect.poll(async () => (await editor.playhead()).time).toBeCloseTo(4.2, 1);
  await panel.keyboard.press("Escape");
  await expect(sheet).toBeHidden();
  await panel.keyboard.press("ControlOrMeta+z");
  await expect(view).toContainText("we bake bred");
  await expect(view).not.toContainText("Bob");
});

test("captions ask about OpenCut's subtitles, and subtitles keep their own timing", async ({ editor, panel }) => {
  await addRecording(editor, panel);
  const { page } = editor;
  const canImport = Boolean(process.env.OPENCUT_URL) && (await editor.shape()) === "params";
  if (canImport) {
    await page.getByRole("button", { name: "Captions" }).click();
    await page.locator("input[accept*='.srt']").setInputFiles(file(Buffer.from(SRT)));
  } else {
    await editor.addClips(
      ...[0, 1, 2].map((at) => ({ text: "Theirs", start: at, duration: 1, fields: { name: `Caption ${at + 1}` } })),
    );
  }
  await expect.poll(async () => (await editor.texts()).length).toBe(3);
  const theirs = await editor.texts();

  await panel.getByRole("tab", { name: "Captions" }).click();
  await panel.getByRole("button", { name: "Add captions" }).click();
  await expect(panel.getByText("The timeline already has 3 subtitles.")).toBeVisible();
  await expectPresentable(panel, "script-question");
  expect(await editor.texts()).toEqual(theirs);
  await panel.getByRole("button", { name: "Keep both" }).click();
  await expect(panel.getByText("3 captions on the timeline, up to date.")).toBeVisible();
  const both = await editor.texts();
  expect(both.slice(3)).toEqual(theirs);
  if (process.env.PICTURES) {
    await editor.seek(3.5);
    await page.screenshot({ path: `${process.env.PICTURES}/script-both.png` });
  }

  await panel.getByRole("tab", { name: "Chat" }).click();
  await send(panel, "import my subtitles");
  await lastCard(panel, "Import a script").getByRole("button", { name: "Choose a file or paste" }).click();
  await panel.getByRole("textbox", { name: "Script" }).fill(SRT);
  await panel.getByRole("button", { name: "Add as captions" }).click();
  await panel.getByRole("button", { name: "Replace them" }).click();
  await expect(panel.getByText(/Added 3 captions with the subtitles’ own timing/)).toBeVisible();
  const placed = await editor.texts();
  expect(placed).toMatchObject([
    { start: 0.5, end: 2, content: "Zoë: Welcome to the Kitchen!" },
    { start: 3, end: 4.5, content: "Bob: We bake bread.\nDo subscribe right now." },
    { start: 5, end: 7 },
  ]);
  await editor.undo();
  expect(await editor.texts()).toEqual(both);
});
