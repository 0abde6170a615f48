import type { Page } from "@playwright/test";
import { toSeconds, toTicks } from "@/lib/timeline/snapshot";
import { toLevel } from "@/lib/transcript/envelope";
import { expectPresentable, lastCard, send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { expect, test } from "../support/fixtures";
import { makeSong } from "../support/music";
import { speech } from "../support/speech";
import { seedTranscript } from "../support/stored-data";
import { makeSource, speak } from "../support/timeline";

const TAKE = speak(
  "[0.4] Hello and welcome. Um, today I show my garden. [2] The best time to... The best time to plant is spring. [3] Uh, you need water. [0.3] Goodbye now. [0.4]",
);

/** Each of the main track's clips as the seconds of the recording that it plays. */
async function played(editor: EditorDriver): Promise<number[][]> {
  const { elements } = (await editor.scene()).tracks.main;
  return elements.map(({ trimStart, duration }) =>
    [trimStart, trimStart + duration].map((ticks) => Math.round(ticks / 1200) / 100),
  );
}

function viewOf(panel: Page) {
  const text = panel.getByRole("application", { name: "Transcript" });
  const word = (name: string) => text.locator("[data-place]").getByText(name, { exact: true }).first();
  return {
    text,
    word,
    said: async () => (await text.locator("[data-place]").allTextContents()).filter(Boolean).join(" "),
    button: (name: string | RegExp) => panel.getByRole("button", { name, exact: true }),
    async select(from: string, to: string) {
      await word(from).click();
      await word(to).click({ modifiers: ["Shift"] });
    },
    async press(...keys: string[]) {
      for (const key of keys) await panel.keyboard.press(key);
    },
  };
}

test("an editor cleans up, nudges, moves and collects in the text", async ({ editor, panel }, info) => {
  test.slow();
  const { text, word, said, button, select, press } = viewOf(panel);
  const asset = await editor.importMedia(speech("rough").video);
  const song = await editor.importMedia(await makeSong(info.outputPath(), "Song.wav", 30));
  await editor.setProject({ fps: { numerator: 30, denominator: 1 } });
  await editor.addClips({ asset, duration: 16.4 }, { asset: song, track: "Music", duration: 16.4 });
  // Someone laughs in the second pause.
  const envelope = makeSource(TAKE, { duration: 22 }).envelope.fill(toLevel(-25), 1100, 1180);
  await seedTranscript(panel, { source: editor.sourceOf(asset), words: TAKE, duration: 22, envelope });
  await panel.getByRole("tab", { name: "Transcript" }).click();
  const struck = text.getByRole("deletion");
  const cursor = panel.getByRole("status", { name: "Cursor" });
  const music = async () => (await editor.scene()).tracks.audio.flatMap(({ elements }) => elements);

  await test.step("pauses and sounds show with their length, and are deleted like words", async () => {
    await expect(text.getByRole("img", { name: "Pause, 2.1 s" })).toBeVisible();
    await text.getByRole("img", { name: "Sound, 0.8 s" }).click();
    await expect(cursor).toHaveText("Sound, 0.8 s");
    await expectPresentable(panel, "document-pauses");
    await press("Delete");
    await expect(struck).toHaveText("0.9 s");
    const [[, from = 0] = [], [to = 0] = []] = await played(editor);
    expect([from, to].map((time) => time.toFixed(1))).toEqual(["11.0", "11.8"]);
    await word("garden.").click();
    await press("ArrowRight", "Delete");
    await expect(struck).toHaveText(["1.9 s", "0.9 s"]);
    await press("Control+z", "Control+z");
    await expect(struck).toHaveCount(0);
  });

  await test.step("Clean up marks all three kinds, keeps the ticks, and is one undo step", async () => {
    const bar = panel.getByRole("group", { name: "Clean up" });
    await button("Clean up").click();
    await expect(bar).toContainText("2 fillers1 retake2 pauses over");
    await text.getByRole("checkbox", { name: /^Filler.*Uh,/ }).click();
    await press("Control+Home", "m", "m");
    await expect(cursor).toContainText("saves 1.7 s, will be cut");
    await press("t");
    await expect(cursor).toContainText("stays");
    await expectPresentable(panel, "document-clean-up");

    await panel.reload();
    await send(panel, "/clean");
    await expect(button("Apply 3 of 5")).toBeVisible();
    const saved = /Saves (\S+ s)/.exec(await bar.innerText())?.[1];
    await button("Apply 3 of 5").click();
    await expect(panel.getByText(`Made 3 cuts. The video is ${saved} shorter.`)).toBeVisible();
    await expect(struck).toHaveText(["Um,", "The best time to...", "1.2 s"]);
    await expect(bar).toBeHidden();
    await editor.undo();
    await expect(struck).toHaveCount(0);
    await editor.redo();
  });

  await test.step("either edge of a cut moves by a frame, and the join plays", async () => {
    const edges = async () => {
      const [left, right] = (await editor.scene()).tracks.main.elements;
      return [(left?.duration ?? 0) / 4000, (right?.trimStart ?? 0) / 4000];
    };
    const [start = 0, end = 0] = await edges();
    await struck.first().hover();
    await expectPresentable(panel, "document-handle");
    await button("Adjust the cut of Um,").click();
    await button("Start a frame later").click();
    await expect.poll(edges).toEqual([start + 1, end]);
    await expect.poll(async () => (await editor.playhead()).playing).toBe(true);
    await press("Escape");
    await word("show").click();
    await press("j", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft", "ArrowLeft");
    await expect.poll(edges).toEqual([start, end + 1]);
    await expect(panel.getByRole("group", { name: "Adjust the cut" })).toContainText(`${end + 1 - start} frames`);
    await expectPresentable(panel, "document-nudge");
    await press("Escape");
  });

  await test.step("cut and paste moves the video, captions and bookmarks, under unbroken music", async () => {
    await panel.getByRole("tab", { name: "Chat" }).click();
    await send(panel, "/mark water");
    await button("Add 1 marker").click();
    await expect(lastCard(panel, "Add markers")).toContainText("Added 1 bookmark.");
    await send(panel, "/captions");
    await expect.poll(async () => (await editor.texts()).length).toBeGreaterThan(3);
    await panel.getByRole("tab", { name: "Transcript" }).click();
    const [before, tune] = [await editor.scene(), await music()];

    await select("Uh,", "water.");
    await expect(panel.getByRole("group", { name: "Selection" })).toContainText("4 words, 1.5 s");
    await expectPresentable(panel, "document-selection");
    await press("Control+x");
    await word("Hello").click();
    await expectPresentable(panel, "document-move");
    expect(await editor.scene()).toEqual(before);
    await press("Control+v");
    await expect.poll(said).toMatch(/^Uh, you need water. Hello and welcome. today.* spring. Goodbye now.$/i);
    await expect(text.locator("[data-selected]")).toHaveText(["Uh,", "you", "need", "water."]);
    const after = await editor.scene();
    expect([after.id, await music()]).toEqual([before.id, tune]);
    expect(after.bookmarks[0]?.time).toBeLessThan(toTicks(2));
    expect((await editor.texts())[0]?.content).toMatch(/need water/i);
    await editor.undo();
    expect((await editor.scene()).tracks).toEqual(before.tracks);
    await editor.redo();
    await expect.poll(said).toMatch(/^Uh,/);
  });

  await test.step("a selection is dragged, and its cut is still restored", async () => {
    await select("Hello", "garden.");
    await word("show").hover();
    await panel.mouse.down();
    const { x = 0, y = 0, width = 0 } = (await word("now.").boundingBox()) ?? {};
    await panel.mouse.move(x + width - 2, y + 8, { steps: 3 });
    await expect(word("now.")).toHaveAttribute("data-drop", "after");
    await expectPresentable(panel, "document-drag");
    await panel.mouse.up();
    await expect.poll(said).toMatch(/Goodbye now. Hello and welcome. today I show my garden.$/i);
    await struck.filter({ hasText: "Um," }).click();
    await expect.poll(said).toMatch(/Hello and welcome. Um, today I show my garden.$/i);
    expect(await music()).toHaveLength(1);
  });

  await test.step("passages are collected, reordered and kept, and outlast the panel", async () => {
    const collection = panel.getByRole("region", { name: "Collection" });
    const rows = collection.getByRole("listitem");
    await select("plant", "spring.");
    await button("Collect").click();
    await select("Hello", "welcome.");
    await press("c");
    await select("Goodbye", "now.");
    await press("c");
    await button("Earlier: Hello and welcome.").click();
    await expect(rows).toContainText(["Hello", "plant", "Goodbye"]);
    await rows.last().dragTo(rows.first());
    await expect(rows).toContainText(["Goodbye", "Hello", "plant"]);
    await expectPresentable(panel, "document-collection");

    await panel.reload();
    await panel.getByRole("tab", { name: "Transcript" }).click();
    const total = /3 passages, (\S+ s)/.exec(await collection.innerText())?.[1];
    await collection.getByRole("textbox").fill("Teaser");
    await button("Make a scene").click();
    await expect(panel.getByText(`Made the scene “Teaser”, ${total} long.`)).toBeVisible();
    await expect.poll(said).toBe("Goodbye now. Hello and welcome. plant is spring.");
    expect(toSeconds((await music())[0]?.duration ?? 0).toFixed(1)).toBe(total?.replace(" s", ""));
  });
});
