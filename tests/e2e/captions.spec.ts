import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Page } from "@playwright/test";
import { type Element, listTracks, type Tracks } from "@/lib/opencut/page/core";
import { toTicks } from "@/lib/timeline/snapshot";
import type { Word } from "@/lib/transcript/word";
import { expectPresentable, lastCard, send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { ffmpeg } from "../support/ffmpeg";
import { expect, inBothShapes, test } from "../support/fixtures";
import { startScriptedModel } from "../support/language-model/server";
import { speech } from "../support/speech";
import { seedSettings, seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

async function addRecording(editor: EditorDriver, panel: Page, name: "short" | "long", words: Word[]) {
  const { audio, duration } = speech(name);
  const asset = await editor.importMedia(audio);
  await seedTranscript(panel, { source: editor.sourceOf(asset), words, duration });
  await editor.addClips({ asset });
}

/** Where lines break depends on the machine's fonts. */
const contents = async (editor: EditorDriver) =>
  (await editor.texts()).map(({ content }) => content.replace("\n", " "));
const captionsIn = (tracks: Tracks) => listTracks(tracks).find(({ name }) => name === "Captions")?.elements ?? [];

inBothShapes(() => {
  test("captions are added, restyled and brought up to date around the user's own changes", async ({
    editor,
    panel,
  }) => {
    const words = speak("Welcome to the kitchen. [1] We bake bread. [1] Thank you for watching.", { start: 0.5 });
    await addRecording(editor, panel, "short", words);
    await editor.addClips({ text: "My title", duration: 2 });
    const bare = await editor.scene();
    const said = ["Welcome to the kitchen.", "We bake bread.", "Thank you for watching."];

    await editor.setRipple(true);
    await send(panel, "add captions");
    await expect(lastCard(panel, "Captions")).toContainText("Added 3 captions");
    const added = await editor.texts();
    expect(added.map(({ content }) => content)).toEqual([...said, "My title"]);
    expect(added.map(({ start }) => start)).toEqual([0.5, 3.1, 5.3, 0]);
    await editor.undo();
    expect((await editor.scene()).tracks).toEqual(bare.tracks);
    await editor.redo();
    await editor.setRipple(false);
    await editor.reload();
    expect(await editor.texts()).toEqual(added);

    await panel.getByRole("tab", { name: "Captions" }).click();
    await expect(panel.getByText("3 captions on the timeline, up to date.")).toBeVisible();
    await editor.editTracks((tracks) => {
      const caption = captionsIn(tracks)[1] as Element;
      Object.assign(caption.params ?? caption, { content: "We bake rye bread.", fontStyle: "italic" });
      const recording = tracks.audio[0]?.elements[0] as Element;
      recording.trimStart += toTicks(2.5);
      recording.duration -= toTicks(2.5);
    });
    await expect(panel.getByText("The captions are out of date.")).toBeVisible();
    await panel.getByRole("button", { name: "Update" }).click();
    await expect(panel.getByText("2 captions on the timeline, up to date.")).toBeVisible();
    expect(await editor.texts()).toMatchObject([
      { id: added[1]?.id, content: "We bake rye bread.", start: 0.6 },
      { id: added[2]?.id, content: said[2], start: 2.8 },
      added[3] ?? {},
    ]);

    await editor.setProject({ canvasSize: { width: 180, height: 320 } });
    await editor.seek(3);
    await panel.getByRole("radio", { name: "Bold" }).check();
    await panel.getByLabel("Text colour").fill("#00ff88");
    await expect(panel.getByRole("img", { name: /^Preview: THANK\sYOU/ })).toBeVisible();
    const before = await editor.scene();
    await panel.getByRole("button", { name: "Apply to all captions" }).click();
    await expect.poll(() => contents(editor)).toEqual(["WE BAKE RYE BREAD.", "THANK YOU FOR WATCHING.", "My title"]);
    expect((await editor.texts())[0]?.look).toMatchObject({ color: "#00ff88", bold: true });
    const [italic] = captionsIn((await editor.scene()).tracks) as [Element];
    expect(italic.params ?? italic).toMatchObject({ fontStyle: "italic" });
    await editor.undo();
    expect((await editor.scene()).tracks).toEqual(before.tracks);

    await editor.newProject();
    await panel.reload();
    await panel.getByRole("tab", { name: "Captions" }).click();
    await expect(panel.getByRole("radio", { name: "Bold" })).toBeChecked();
    await expect(panel.getByLabel("Text colour")).toHaveValue("#00ff88");
    await panel.getByRole("button", { name: "Add captions" }).click();
    await expect(panel.getByText("The timeline has no speech to caption.").first()).toBeAttached();
  });
});

async function downloaded(panel: Page, request: () => Promise<void>) {
  const [download] = await Promise.all([panel.waitForEvent("download"), request()]);
  const path = await download.path();
  return { name: download.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

test("subtitle files are read back, and a model translates captions and writes chapters", async ({ editor, panel }) => {
  const times = [1, 23, 45];
  const said = ["Type <b>bold</b> & press --> twice.", "Now we mix the dough.", "Then we bake it."];
  await addRecording(
    editor,
    panel,
    "long",
    said.flatMap((text, index) => speak(text, { start: times[index] })),
  );

  const srt = await downloaded(panel, () => send(panel, "export subtitles as srt"));
  expect(srt.name).toMatch(/^New project\.srt$/i);
  const ass = await ffmpeg(dirname(srt.path), `-f srt -i ${basename(srt.path)} -f ass -`);
  const events = [...ass.toString().matchAll(/^Dialogue: 0,0:00:([\d.]+),.*?,,0,0,0,,(.*?)\r?$/gm)];
  expect(events.map(([, start, text = ""]) => [Number(start), text.replaceAll("\u2060", "")])).toEqual(
    said.map((text, index) => [times[index], text]),
  );

  await send(panel, "copy the transcript");
  await expect(lastCard(panel, "Export")).toContainText("Copied to the clipboard");
  const message = panel.getByRole("textbox", { name: "Message" });
  await message.press("ControlOrMeta+V");
  await expect(message).toHaveValue(`${said.join("\n\n")}\n`);

  await send(panel, "captions in Spanish");
  await expect(lastCard(panel, "Translate captions")).toContainText("needs a language model");
  await send(panel, "/chapters 0:02 Typing, 0:23 Mixing, 0:25 Too soon, 0:45 Baking");
  await expect(lastCard(panel, "Chapters").getByRole("listitem")).toHaveText([
    "00:00Typing",
    "00:23Mixing",
    "00:45Baking",
  ]);
  await expect(lastCard(panel, "Chapters")).toContainText("“Too soon”");

  await panel.getByRole("tab", { name: "Captions" }).click();
  await panel.getByRole("button", { name: "Export" }).click();
  const vtt = await downloaded(panel, () => panel.getByRole("menuitem", { name: ".vtt" }).click());
  const cues = await panel.evaluate(async (text) => {
    const track = document.createElement("video").appendChild(document.createElement("track"));
    track.src = URL.createObjectURL(new Blob([text]));
    track.track.mode = "hidden";
    await new Promise((onload, onerror) => Object.assign(track, { onload, onerror }));
    return [...(track.track.cues ?? [])].map((cue) => [cue.startTime, (cue as VTTCue).getCueAsHTML().textContent]);
  }, vtt.text);
  expect(cues).toEqual(said.map((text, index) => [times[index], text]));
  const fromVtt = await ffmpeg(dirname(vtt.path), `-f webvtt -i ${basename(vtt.path)} -f ass -`);
  expect(fromVtt.toString()).toContain(said[0]);

  await panel.getByRole("button", { name: "Add captions" }).click();
  await expect(panel.getByText("3 captions on the timeline, up to date.")).toBeVisible();
  await expectPresentable(panel, "captions");
  const original = await editor.texts();

  const model = await startScriptedModel();
  try {
    await seedSettings(panel, "language-model", model.settings);
    const spanish = ["Escribe y pulsa.", "Mezclamos la masa.", "La horneamos."];
    const translation = { text: spanish.map((text, index) => `${index + 1}. ${text}`).join("\n") };
    model.script({ calls: [{ tool: "translate_captions", args: { language: "es" } }] }, { text: "Click Apply." });
    await panel.getByRole("tab", { name: "Chat" }).click();
    await send(panel, "my viewers in Madrid should follow this too");
    await expect(panel.getByRole("log").getByText("Click Apply.")).toBeVisible();
    expect(await editor.texts()).toEqual(original);
    model.script(translation);
    await lastCard(panel, "Translate captions").getByRole("button", { name: "Apply" }).click();
    await expect(lastCard(panel, "Translate captions")).toContainText("Added 3 Spanish captions");
    expect(await editor.texts()).toMatchObject([
      ...original.map(({ start, end }, index) => ({ start, end, content: spanish[index] })),
      ...original,
    ]);

    model.script(translation);
    const file = await downloaded(panel, () => send(panel, "/translate es srt"));
    expect(file.name).toMatch(/\.es\.srt$/);
    expect(file.text.match(/.* --> .*/g)).toEqual(srt.text.match(/\d.* --> \d.*/g));
    expect(file.text).toContain("\nMezclamos la masa.\n");

    model.script({ text: "00:01 Keys\n00:22 Dough\n00:45 Oven" });
    await send(panel, "/chapters");
    await expect(lastCard(panel, "Chapters")).toContainText("Dough");
    await lastCard(panel, "Chapters").getByRole("button", { name: "Add as bookmarks" }).click();
    await lastCard(panel, "Add markers").getByRole("button", { name: "Add 3 markers" }).click();
    await expect
      .poll(async () => (await editor.scene()).bookmarks)
      .toMatchObject([
        { time: 0, note: "Keys" },
        { time: toTicks(23), note: "Dough" },
        { time: toTicks(45), note: "Oven" },
      ]);
    await expectPresentable(panel, "caption-cards");
  } finally {
    await model.close();
  }
});
