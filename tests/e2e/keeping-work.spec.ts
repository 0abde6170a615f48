import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import { expectPresentable, lastCard, send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { ffmpeg } from "../support/ffmpeg";
import { expect, test } from "../support/fixtures";
import { longTalk, silentWav } from "../support/long-talk";
import { speech } from "../support/speech";
import { seedSettings, seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

const SLOW = { timeout: 120_000 };
const TICKS = 120_000;

const textOf = (panel: Page) => panel.getByRole("application", { name: "Transcript" });
const wordIn = (panel: Page, word: string) => textOf(panel).getByText(word, { exact: true }).first();
const showTab = (panel: Page, name: string) => panel.getByRole("tab", { name }).click();
const button = (panel: Page, name: string | RegExp) => panel.getByRole("button", { name, exact: true });

async function addTalk(editor: EditorDriver, panel: Page, text: string) {
  const asset = await editor.importMedia(silentWav("Talk.wav", 30));
  await seedTranscript(panel, { source: editor.sourceOf(asset), words: speak(text, { start: 1 }), duration: 30 });
  await editor.addClips({ asset });
  return asset;
}

test("a transcript outlasts a translation, a cancelled run and a longer clip", async ({ editor, panel }, info) => {
  const mirror = await startModelMirror({ keep: true });
  await seedSettings(panel, "transcription", { modelSource: "mirror", mirrorUrl: mirror.url });
  const card = lastCard(panel, "Transcribe");
  const captions = async () => (await editor.texts()).map(({ content }) => content).join(" ");

  await test.step("a cancelled run goes on for captions, and reading starts nothing", async () => {
    await ffmpeg(info.outputPath(), `-stream_loop 15 -i ${speech("german").audio} German.wav`);
    await editor.addClips({ asset: await editor.importMedia(info.outputPath("German.wav")) });
    await send(panel, "transcribe in German with the tiny model");
    await card.getByRole("button", { name: /^Download Tiny/ }).click();
    // Within one frame of the first words, so that the job is still running however fast the machine is.
    await panel.waitForFunction(
      () => {
        const cancel = [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Cancel");
        return /Guten Morgen/.test(document.body.textContent) && cancel && !cancel.click();
      },
      null,
      SLOW,
    );
    await expect(card).toContainText("Cancelled.");
    await send(panel, "show me the transcript");
    await expect(lastCard(panel, "Transcript")).toContainText("Guten Morgen");
    await expect(lastCard(panel, "Transcript").getByRole("button", { name: "Transcribe the timeline" })).toBeVisible();
    // The default model is not stored, so any use of it would stop at the question about its download.
    await send(panel, "add captions");
    await expect(lastCard(panel, "Captions")).toContainText("Added", SLOW);
    expect((await editor.texts()).at(-1)?.end).toBeGreaterThan(175);
  });

  await test.step("a passage is heard again by its own model, and Undo takes that back and no more", async () => {
    const before = await captions();
    await send(panel, "/retranscribe 0:00 to 0:06 in French");
    await expect(lastCard(panel, "Transcribe again")).toContainText(/It now reads|no words/, SLOW);
    await showTab(panel, "Transcript");
    await textOf(panel).press("Control+z");
    await expect(panel.getByText("Undid the new transcription of the passage.")).toBeVisible();
    await expect(
      textOf(panel)
        .locator("[data-place]")
        .filter({ hasText: /^\p{L}/u })
        .first(),
    ).toHaveText("Guten");
    expect(await captions()).toBe(before);
    await showTab(panel, "Chat");
  });

  await test.step("a translation is a separate thing", async () => {
    await send(panel, "replace Berlin with Bonn");
    await expect(lastCard(panel, "Replace in the transcript")).toContainText("nach Bonn");
    await send(panel, "translate my video to English");
    await expect(card).toContainText("English translation", SLOW);
    await expect(card).toContainText(/Good morning/i);
    await expect(card).not.toContainText("Bonn");
    await expectPresentable(panel, "translation");
    await card.getByRole("button", { name: "Add English captions" }).click();
    await expect(lastCard(panel, "Translate captions")).toContainText(/Added \d+ English captions/);
    expect(await captions()).toMatch(/Good morning.*Guten Morgen/is);
    await showTab(panel, "Transcript");
    await expect(textOf(panel)).toContainText("nach Bonn");
    await panel.getByRole("combobox", { name: "Transcript of" }).selectOption("German.wav (English translation)");
    await expect(textOf(panel)).toContainText(/Good morning/i);
  });

  await test.step("a clip that is extended gets the words of one unbroken run", async () => {
    await editor.newProject();
    await seedSettings(panel, "transcription", { model: "whisper-tiny", modelSource: "mirror", mirrorUrl: mirror.url });
    const copy = { mimeType: "audio/ogg", buffer: await readFile(speech("long").audio) };
    const inParts = await editor.importMedia({ ...copy, name: "Parts.ogg" });
    const whole = await editor.importMedia({ ...copy, name: "Whole.ogg" });
    await editor.addClips({ asset: inParts, trimStart: 30.3, duration: 4 });
    await button(panel, "Transcribe the timeline").click();
    await expect(textOf(panel)).toContainText("museum", SLOW);
    await editor.editTracks(({ audio }) => {
      Object.assign(audio[0]?.elements[0] ?? {}, { trimStart: 0, duration: 68 * TICKS, trimEnd: 0 });
    });
    await button(panel, "Transcribe").click();
    await expect(panel.getByText("not transcribed yet")).toBeHidden(SLOW);
    await showTab(panel, "Chat");
    const texts: string[] = [];
    for (const { id } of [inParts, whole]) {
      const download = panel.waitForEvent("download", SLOW);
      await send(panel, `/export txt ${id}`);
      texts.push(await readFile(await (await download).path(), "utf8"));
    }
    expect(texts[0]).toContain("small house by the sea");
    expect(texts[0]).toBe(texts[1]);
  });
  await mirror.close();
});

test("corrections take whole words, can be cut, and come back from a backup", async ({ extension, editor, panel }) => {
  await addTalk(
    editor,
    panel,
    "Andi came, and I think Catherine's aunt met Andi. [1] Catherine likes icecream. [1] Catherines zebra ran.",
  );
  await send(panel, "transcribe my video");
  const card = lastCard(panel, "Transcribe");
  await expect(card).toContainText("Andi came");
  await showTab(panel, "Transcript");
  const places = panel.getByRole("group", { name: "Places" }).getByRole("checkbox");

  await test.step("Correct all shows its places, and joins no words", async () => {
    await wordIn(panel, "Andi").dblclick();
    await panel.keyboard.type("Andy");
    await expect(places).toHaveCount(2);
    await places.last().click();
    await expect(button(panel, "Correct all 1")).toBeVisible();
    await places.last().click();
    await expectPresentable(panel, "correct-all");
    await button(panel, "Correct all 2").click();
    await expect(textOf(panel)).toContainText("Andy came, and I think Catherine's aunt met Andy.");
  });

  await test.step("Replace all changes every form", async () => {
    await panel.keyboard.press("Control+f");
    await panel.keyboard.type("Catherine");
    await button(panel, "Replace").click();
    await panel.keyboard.type("Kathryn");
    await expect(places.last()).not.toBeChecked();
    await expectPresentable(panel, "replace-all");
    await places.last().click();
    await button(panel, "Replace all 3").click();
    await expect(textOf(panel)).toContainText(/Kathryn's aunt.*Kathryn likes.*Kathryns zebra/);
  });

  await test.step("a sentence that ends in one word typed as two is cut", async () => {
    await wordIn(panel, "icecream.").dblclick();
    await panel.keyboard.type("ice cream.");
    await panel.keyboard.press("Enter");
    await wordIn(panel, "cream.").click();
    await wordIn(panel, "Kathryn").click({ modifiers: ["Shift"] });
    await panel.keyboard.press("Delete");
    const struck = textOf(panel).getByRole("deletion");
    await expect(struck).toHaveText("Kathryn likes ice cream.");
    await struck.hover();
    await expect(struck).toHaveCSS("text-decoration-line", "line-through");
    await showTab(panel, "Chat");
    await expect(card).toContainText("Andy came");
  });

  const options = await extension.open("options.html");
  const data = options.getByRole("region", { name: "Stored data" });
  async function exportAll(): Promise<string> {
    const download = options.waitForEvent("download");
    await data.getByRole("button", { name: "Export all" }).click();
    return (await download).path();
  }
  async function remove(name: RegExp | string) {
    await data.getByRole("button", { name }).click();
    await options.getByRole("menuitem").click();
  }
  const backup = await exportAll();

  await test.step("a deleted transcript is gone from the chat and the export", async () => {
    await expect(data).toContainText(/Used .*\d{4}/);
    await send(panel, "search for aunt");
    await expect(lastCard(panel, "Search")).toContainText("met Andy");
    await remove("Delete the transcript of Talk.wav");
    await expect(card).toContainText("was deleted");
    await expect(panel.getByRole("log")).not.toContainText(/came|met|zebra/);
    expect(await readFile(await exportAll(), "utf8")).not.toMatch(/\b(came|think|zebra|likes)\b/);
  });

  await test.step("a backup's corrections are merged with a name given since", async () => {
    await remove("Delete all");
    await expect(data).toContainText("Nothing is stored yet");
    await send(panel, "/track Talk.wav is speech");
    await send(panel, "/track Talk.wav is Ada");
    await expect(lastCard(panel, "Recordings")).toContainText("speech by “Ada”");
    await data.locator("input[type=file]").setInputFiles(backup);
    await expect(data).toContainText("Imported 1 transcript, 6 corrections");
    await showTab(panel, "Transcript");
    await expect(textOf(panel)).toContainText("Andy came, and I think Kathryn's aunt");
    await button(panel, "Speakers and recordings").click();
    await expect(panel.getByRole("textbox", { name: "Speaker of Talk.wav" })).toHaveValue("Ada");
  });
});

test("words deleted in quick series from an hour in 640 clips are all cut", async ({ editor, panel }) => {
  const asset = await editor.importMedia(silentWav("Talk.wav", 3840));
  const opening = speak(Array.from({ length: 12 }, (_, at) => `word${at}`).join(" "), { start: 0.4 });
  const words = [...opening, ...longTalk(3830).filter(({ start }) => start > 7)];
  await seedTranscript(panel, { source: editor.sourceOf(asset), words, duration: 3840 });
  await editor.addClips(
    ...Array.from({ length: 640 }, (_, at) => ({ asset, start: at * 5.6, trimStart: at * 6, duration: 5.6 })),
  );
  await showTab(panel, "Transcript");
  const doomed = [0, 1, 3, 5, 6, 8, 9, 11].map((at) => `word${at}`);
  await expect(wordIn(panel, "word0")).toBeVisible();
  // By position, as a hand does: a cut word keeps its place in the text.
  const boxes = await Promise.all(doomed.map((word) => wordIn(panel, word).boundingBox()));
  for (const [index, word] of doomed.entries()) {
    const { x = 0, y = 0, width = 0, height = 0 } = boxes[index] ?? {};
    await panel.mouse.click(x + width / 2, y + height / 2);
    await panel.keyboard.press("Delete");
    // With no waiting: it is struck by the time that the key has been handled.
    expect(
      await textOf(panel)
        .locator("[data-cutting], del")
        .filter({ hasText: new RegExp(`${word}\\b`) })
        .count(),
    ).toBe(1);
  }
  await expect(textOf(panel).locator("[data-cutting]")).toHaveCount(0, SLOW);
  const left = () => textOf(panel).locator("[data-place]").filter({ hasText: /^word/ });
  await expect(left()).toHaveText(["word2", "word4", "word7", "word10"]);
  await expect(panel.getByRole("alert")).toHaveCount(0);
  await panel.keyboard.press("Control+z");
  await expect(left().last()).toHaveText("word11");

  await test.step("those that still wait when the panel closes are listed by the next one", async () => {
    const editorTab = await editor.page.context().newCDPSession(editor.page);
    await editorTab.send("Debugger.enable");
    await editor.save();
    await editorTab.send("Debugger.pause");
    for (const word of ["word10", "word4"]) {
      await left().getByText(word, { exact: true }).click();
      await panel.keyboard.press("Delete");
    }
    await expect(textOf(panel).locator("[data-cutting]")).toHaveCount(2);
    await panel.reload();
    await editorTab.detach();
    await expect(panel.getByRole("alert")).toContainText("The panel was closed before");
    await expectPresentable(panel, "waiting-deletions");
    await lastCard(panel, "Cut words").getByRole("button", { name: "Cut 2 passages" }).click();
    await showTab(panel, "Transcript");
    await expect(left()).toHaveText(["word2", "word7", "word11"]);
  });
});

test("each panel tells the truth about its project", async ({ extension, editor, panel }) => {
  await addTalk(editor, panel, "Hello and welcome. Um, today I show my garden.");
  const clips = async () => (await editor.scene()).tracks.audio[0]?.elements.length;

  await test.step("a card is right when the panel closes just after Apply", async () => {
    await send(panel, "/fillers");
    await lastCard(panel, "Remove fillers").getByRole("button", { name: "Remove 1 filler" }).click();
    await expect.poll(clips, { intervals: [1] }).toBe(2);
    await panel.reload();
    await expect(lastCard(panel, "Remove fillers")).toContainText(/Made 1 cut|was applied/);
    await expect(panel.getByText("Not applied yet")).toBeHidden();
    await editor.undo();
    await expect(lastCard(panel, "Remove fillers")).toContainText("Undone");
  });

  await test.step("undo says when it changes a scene that is not in sight", async () => {
    const main = (await editor.scene()).id;
    await send(panel, "/keep 0:01-0:03 as Teaser");
    await button(panel, "Make a scene of 1 passage").click();
    await expect(lastCard(panel, "Keep only these passages")).toContainText("Made the scene");
    await showTab(panel, "Transcript");
    await wordIn(panel, "and").click();
    await panel.keyboard.press("Delete");
    await expect(panel.getByText("Made 1 cut").last()).toBeVisible();
    await editor.switchToScene(main);
    await wordIn(panel, "garden.").click();
    for (const told of ["Undid a change in another scene, “Teaser”.", "removed the scene “Teaser”"]) {
      await panel.keyboard.press("Control+z");
      await expect(panel.getByText(told)).toBeVisible();
    }
    await showTab(panel, "Chat");
  });

  await test.step("two panels share the chat", async () => {
    const other = await extension.openPanel(editor);
    await send(other, "/cut garden");
    await lastCard(panel, "Cut words").getByRole("button", { name: "Dismiss" }).click();
    await expect(lastCard(other, "Cut words")).toContainText("Dismissed");
    await other.close();
  });

  await test.step("a row of a file that is not on the timeline offers to put it there", async () => {
    const asset = await editor.importMedia(speech("short").video);
    await seedTranscript(panel, { source: editor.sourceOf(asset), words: speak("One. [4] Two."), duration: 8 });
    await send(panel, "/show short.mp4");
    await lastCard(panel, "Transcript").getByRole("button", { name: "Two." }).click();
    await expectPresentable(panel, "put-it-there");
    await button(panel, "Add it at the end").click();
    await expect.poll(async () => (await editor.playhead()).time).toBeCloseTo(4.4, 0);
    expect((await editor.scene()).tracks.main.elements).toMatchObject([{ mediaId: asset.id }]);
  });

  await test.step("a half-typed message stays with its project", async () => {
    const message = panel.getByRole("textbox", { name: "Message" });
    await message.fill("cut the part about");
    const first = editor.page.url();
    await editor.newProject();
    await expect(button(panel, "Show all commands")).toBeVisible();
    await expect(message).toHaveValue("");
    await editor.page.goto(first);
    await expect(message).toHaveValue("cut the part about");
    await panel.reload();
    await expect(message).toHaveValue("cut the part about");
  });
});
