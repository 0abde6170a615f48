import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { listTracks, type Scene } from "@/lib/opencut/page/core";
import { toSeconds } from "@/lib/timeline/snapshot";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import { expectPresentable, lastCard, send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { expect, inBothShapes, isRealOpenCut, test } from "../support/fixtures";
import { startScriptedModel } from "../support/language-model/server";
import { silentWav } from "../support/long-talk";
import { makeSong } from "../support/music";
import { speech } from "../support/speech";
import { seedSettings, seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

const TAKE = speak(
  "[0.4] Hello and welcome. Um, today I show my garden. [2] The best time to... The best time to plant is spring. Uh, you need water. [6] Goodbye.",
);

/** Each clip as its start, end and source start in seconds, by track. */
function layoutOf({ tracks }: Scene): Record<string, number[][]> {
  return Object.fromEntries(
    listTracks(tracks).map((track) => [
      track === tracks.main ? "main" : track.name,
      track.elements.map(({ startTime, duration, trimStart }) =>
        [startTime, startTime + duration, trimStart].map(toSeconds),
      ),
    ]),
  );
}

const layout = async (editor: EditorDriver) => layoutOf(await editor.scene());

async function apply(panel: Page, title: string, button: string, outcome: string | RegExp): Promise<void> {
  await lastCard(panel, title).getByRole("button", { name: button }).click();
  await expect(lastCard(panel, title)).toContainText(outcome);
}

inBothShapes(() => {
  test("an editor cleans up a take, and gets it all back after a reload", async ({ editor, panel }, info) => {
    test.slow();
    const asset = await editor.importMedia(speech("rough").video);
    const song = await editor.importMedia(await makeSong(info.outputPath(), "Song.wav", 30));
    await editor.addClips(
      { asset, duration: 20, fields: { unknownField: 7 } },
      { asset: song, track: "Music", duration: 20 },
      { text: "Aside", start: 1.6, duration: 0.3 },
      { text: "Spring", start: 8, duration: 4 },
    );
    await seedTranscript(panel, { source: editor.sourceOf(asset), words: TAKE, duration: 22 });
    const original = await layout(editor);
    const text = panel.getByRole("application", { name: "Transcript" });

    await test.step("a list changes nothing, and keeps its ticks when the panel closes", async () => {
      await send(panel, "shorten the pauses");
      const card = lastCard(panel, "Shorten pauses");
      await expect(card.getByRole("checkbox", { name: "2 of 3 pauses" })).toBeVisible();
      await expect(card.getByRole("checkbox", { name: "pause at 00:12" })).not.toBeChecked();
      await card.getByRole("checkbox", { name: "pause at 00:18" }).click();
      await expect(card).toContainText("Saves 1.7 s");
      await card.getByRole("button", { name: "Play pause at 00:04" }).click();
      await expect.poll(async () => (await editor.playhead()).time).toBeGreaterThan(3);
      await panel.reload();
      await expect(card.getByRole("checkbox", { name: "1 of 3 pauses" })).toBeVisible();
      expect(await layout(editor)).toEqual(original);
    });

    await test.step("a cut is one undo step, in step on every track, with ripple mode on", async () => {
      await editor.setRipple(true);
      const before = await editor.scene();
      await send(panel, "/fillers");
      await expect(lastCard(panel, "Remove fillers").getByRole("deletion")).toHaveText(["Um,", "Uh,"]);
      await apply(panel, "Remove fillers", "Remove 2 fillers", "The video is 0.8 s shorter.");
      const after = await editor.scene();
      const { main, Music, Text } = layoutOf(after);
      expect(main).toHaveLength(3);
      expect([Music, Text]).toEqual([[[0, 19.2, 0]], [[7.6, 11.2, 0]]]);
      expect(after.tracks.main.elements.map(({ unknownField }) => unknownField)).toEqual([7, 7, 7]);
      await editor.undo();
      expect((await editor.scene()).tracks).toEqual(before.tracks);
      await editor.redo();
      expect((await editor.scene()).tracks).toEqual(after.tracks);
    });

    await test.step("a list from before the cut cannot be applied, but can be made again", async () => {
      const card = lastCard(panel, "Shorten pauses");
      await expect(card.getByRole("button", { name: "Shorten 1 pause" })).toBeDisabled();
      await card.getByRole("button", { name: "Find again" }).click();
      await apply(panel, "Shorten pauses", "Shorten 2 pauses", "Made 2 cuts.");
      await send(panel, "/retakes");
      await expect(lastCard(panel, "Remove retakes").getByRole("deletion")).toHaveText("The best time to...");
      await expectPresentable(panel, "cuts-review");
      await apply(panel, "Remove retakes", "Remove 1 retake", "Made 1 cut.");
    });

    await test.step("a selection is cut at once, stays in view, and comes back with a click", async () => {
      await panel.getByRole("tab", { name: "Transcript" }).click();
      await text.getByText("show", { exact: true }).click();
      await panel.keyboard.press("Delete");
      await expect(text.getByRole("deletion").filter({ hasText: /[a-z]{2}/i })).toHaveText([
        "Um,",
        "show",
        "The best time to...",
        "Uh,",
      ]);
      await text.getByRole("deletion").filter({ hasText: "Um," }).click();
      await expect.poll(async () => (await layout(editor)).Text?.[0]).toEqual([1.6, 1.9, 0]);
      await panel.getByRole("tab", { name: "Chat" }).click();
    });

    await test.step("markers and a short", async () => {
      await send(panel, 'mark every time I say "garden"');
      await apply(panel, "Add markers", "Add 1 marker", "Added 1 bookmark.");
      const { id, tracks } = await editor.scene();
      await send(panel, 'keep only "you need water" as Teaser');
      await apply(panel, "Keep only these passages", "Make a scene of 1 passage", "Made the scene “Teaser”");
      const short = await editor.scene();
      expect([short.name, layoutOf(short).main?.length]).toEqual(["Teaser", 1]);
      expect(layoutOf(short).main?.[0]?.[2]).toBeCloseTo(10.8, 0);
      await editor.switchToScene(id);
      expect((await editor.scene()).tracks).toEqual(tracks);
    });

    await test.step("every cut is restored after a reload", async () => {
      await editor.reload();
      await expect(lastCard(panel, "Add markers")).toBeVisible();
      await send(panel, "restore my cuts");
      await apply(panel, "Restore cuts", "Restore", /Restored \d cuts/);
      expect(await layout(editor)).toEqual(original);
      expect((await editor.scene()).bookmarks.map(({ time, note }) => [toSeconds(time), note])).toEqual([
        [3.6, "garden."],
      ]);
    });
  });
});

test("a model only proposes, and a thousand rows stay light", async ({ editor, panel }) => {
  test.slow();
  const asset = await editor.importMedia(silentWav("Talk.wav", 1300));
  await editor.addClips({ asset });
  await seedTranscript(panel, {
    source: editor.sourceOf(asset),
    words: speak("Well, um, yes. ".repeat(1000)),
    duration: 1300,
  });
  const before = await editor.scene();

  await send(panel, "/fillers");
  const card = lastCard(panel, "Remove fillers");
  await card.getByRole("checkbox", { name: "1,000 of 1,000 fillers" }).click();
  await expect(card.getByRole("button", { name: "Remove 0 fillers" })).toBeDisabled();
  await card.getByRole("group").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await card.getByRole("checkbox", { name: "um, at 19:59" }).click();
  await expect(card.getByRole("button", { name: "Remove 1 filler" })).toBeEnabled();
  expect(await card.getByRole("checkbox").count()).toBeLessThan(40);

  const model = await startScriptedModel();
  await seedSettings(panel, "language-model", model.settings);
  const args = { ranges: [{ start: 0, end: 1.2 }] };
  model.script({ calls: [{ tool: "cut_words", args }] }, { text: "Have a look." });
  await send(panel, "Drop the first sentence");
  await expect(panel.getByText("Have a look.")).toBeVisible();
  await model.close();
  expect((await editor.scene()).tracks).toEqual(before.tracks);
  await apply(panel, "Cut words", "Cut 1 passage", "The video is 1.2 s shorter.");
});

test("what Whisper heard and the editor cut is gone from the export, and its neighbours are whole", async ({
  editor,
  panel,
}) => {
  test.slow();
  const mirror = await startModelMirror({ keep: true });
  await seedSettings(panel, "transcription", { model: "whisper-tiny", modelSource: "mirror", mirrorUrl: mirror.url });
  await editor.addClips({ asset: await editor.importMedia(speech("short").video) });
  // Few frames are quick to export.
  await editor.setProject({ fps: { numerator: 15, denominator: 1 } });

  await send(panel, "/cut with butter and honey");
  await lastCard(panel, "Cut words")
    .getByRole("button", { name: /Download/ })
    .first()
    .click();
  await lastCard(panel, "Cut words").getByRole("button", { name: "Cut 1 passage" }).waitFor({ timeout: 180_000 });
  await apply(panel, "Cut words", "Cut 1 passage", "Made 1 cut.");
  await send(panel, "/cut it takes about an hour");
  await apply(panel, "Cut words", "Cut 1 passage", "Made 1 cut.");

  const [name, mimeType] = isRealOpenCut ? ["Export.mp4", "video/mp4"] : ["Export.wav", "audio/wav"];
  await editor.importMedia({ name, mimeType, buffer: readFileSync(await editor.export()) });
  await send(panel, `/transcribe ${name}`);
  await expect(lastCard(panel, "Transcribe")).toContainText(
    /Welcome to the kitchen[\W\d]+today,? we are baking bread[\W\d]+thank you for watching/i,
    { timeout: 120_000 },
  );
  await mirror.close();
});
