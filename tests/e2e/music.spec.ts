import type { Page } from "@playwright/test";
import { type Element, listTracks } from "@/lib/opencut/page/core";
import { volumeChannel } from "@/lib/opencut/page/keyframes";
import { toSeconds } from "@/lib/timeline/snapshot";
import { lastCard, send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { ffmpeg } from "../support/ffmpeg";
import { expect, inBothShapes, test } from "../support/fixtures";
import { animations, channel } from "../support/keyframes";
import { makeBang, makeSong } from "../support/music";
import { speech } from "../support/speech";
import { seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

/** A word a second, with fillers in seconds 2, 5 and 9. */
const TAKE = speak("Hello there. Um, today I uh, show my garden. Um, it needs water and sun. Goodbye.", { pace: 1 });

const textOf = (panel: Page) => panel.getByRole("application", { name: "Transcript" });

async function clipsOn(editor: EditorDriver, name: string): Promise<Element[]> {
  const { tracks } = await editor.scene();
  return (name === "main" ? tracks.main : listTracks(tracks).find((track) => track.name === name))?.elements ?? [];
}

/** Each clip as its start, end and source start, in seconds. */
const layoutOf = (clips: Element[]) =>
  clips.map(({ startTime, duration, trimStart }) => [startTime, startTime + duration, trimStart].map(toSeconds));

const endOfVideo = async (editor: EditorDriver) => layoutOf(await clipsOn(editor, "main")).at(-1)?.[1] ?? 0;

/** Twenty seconds of video that have been transcribed. */
async function addTake(editor: EditorDriver, panel: Page): Promise<void> {
  const asset = await editor.importMedia(speech("rough").video);
  await editor.addClips({ asset, duration: 20 });
  await seedTranscript(panel, { source: editor.sourceOf(asset), words: TAKE, duration: 22 });
  await panel.getByRole("tab", { name: "Transcript" }).click();
}

async function deleteWord(editor: EditorDriver, panel: Page, word: string): Promise<void> {
  const before = await endOfVideo(editor);
  await textOf(panel).getByText(word, { exact: true }).click();
  await panel.keyboard.press("Delete");
  await expect.poll(() => endOfVideo(editor)).toBeLessThan(before);
}

async function restoreWord(editor: EditorDriver, panel: Page, word: string): Promise<void> {
  const before = await endOfVideo(editor);
  await textOf(panel).getByRole("deletion").filter({ hasText: word }).click();
  await expect.poll(() => endOfVideo(editor)).toBeGreaterThan(before);
}

inBothShapes(() => {
  test("a song added later is unbroken by a cut and a restore, and needs no transcript", async ({
    editor,
    panel,
  }, info) => {
    await addTake(editor, panel);
    await deleteWord(editor, panel, "today");
    const song = await editor.importMedia(await makeSong(info.outputPath(), "Song.mp3", 30));
    await editor.addClips({ asset: song, track: "Music", duration: await endOfVideo(editor) });

    // Straight away, while the song may still be being listened to.
    await deleteWord(editor, panel, "water");
    expect(layoutOf(await clipsOn(editor, "Music"))).toEqual([[0, await endOfVideo(editor), 0]]);
    await expect(panel.getByText("not transcribed yet")).toBeHidden();
    await restoreWord(editor, panel, "today");
    expect(layoutOf(await clipsOn(editor, "Music"))).toEqual([[0, await endOfVideo(editor), 0]]);
    await restoreWord(editor, panel, "water");
    expect(layoutOf(await clipsOn(editor, "Music"))).toEqual([[0, 20, 0]]);
  });

  test("removing fillers keeps a song whole beside an effect, with its fade and its ducking", async ({
    editor,
    panel,
  }, info) => {
    await addTake(editor, panel);
    const song = await editor.importMedia(await makeSong(info.outputPath(), "Song.m4a", 30));
    const bang = await editor.importMedia(await makeBang(info.outputPath(), "Bang.ogg"));
    const volume = channel([0, 0], [5.2, 0], [5.6, -20], [12, -20], [13, 0], [16, 0], [18, -60]);
    const fields = { animations: animations(await editor.shape(), { volume }) };
    await editor.addClips(
      { asset: song, track: "Music", duration: 18, fields },
      { asset: bang, track: "Music", start: 18.5, duration: 0.5 },
    );
    const original = await clipsOn(editor, "Music");
    const keysOf = ([clip]: Element[]) =>
      volumeChannel(clip as Element)?.keys.map(({ time, value }) => [time, value]) ?? [];

    await panel.getByRole("tab", { name: "Chat" }).click();
    await send(panel, "/fillers");
    await lastCard(panel, "Remove fillers").getByRole("button", { name: "Remove 3 fillers" }).click();
    await expect(lastCard(panel, "Remove fillers")).toContainText("shorter");
    await editor.reload();
    const saved = 20 - (await endOfVideo(editor));
    const near = (...seconds: number[]) => seconds.map((time) => expect.closeTo(time, 3));
    const cut = await clipsOn(editor, "Music");
    expect(layoutOf(cut)).toEqual([near(0, 18 - saved, 0), near(18.5 - saved, 19 - saved, 0)]);
    expect(
      keysOf(cut)
        .slice(-4)
        .map(([time = 0, value = 0]) => [toSeconds(time) + saved, value]),
    ).toEqual([near(12, -20), near(13, 0), near(16, 0), near(18, -60)]);

    await send(panel, "/restore");
    await lastCard(panel, "Restore cuts").getByRole("button", { name: "Restore 3 cuts" }).click();
    await expect.poll(() => endOfVideo(editor)).toBe(20);
    const restored = await clipsOn(editor, "Music");
    expect([layoutOf(restored), keysOf(restored)]).toEqual([layoutOf(original), keysOf(original)]);
  });
});

test("each recording on a track has its own kind, and only its speech is left to transcribe", async ({
  editor,
  panel,
}, info) => {
  const folder = info.outputPath();
  await addTake(editor, panel);
  await Promise.all([makeSong(folder, "Song.flac", 12), makeBang(folder, "Bang.mp3")]);
  await ffmpeg(
    folder,
    `-i ${speech("short").audio} -i Song.flac -filter_complex amix=weights=1|0.4:duration=first -t 8 Over.m4a`,
  );
  for (const [name, start] of Object.entries({ "Song.flac": 0, "Bang.mp3": 13, "Over.m4a": 20 })) {
    await editor.addClips({ asset: await editor.importMedia(info.outputPath(name)), start });
  }
  await panel.getByRole("button", { name: "Speakers and recordings" }).click();
  for (const [name, kind] of Object.entries({ "Song.flac": "music", "Bang.mp3": "effect", "Over.m4a": "speech" })) {
    await expect(panel.getByRole("combobox", { name: `Role of ${name}` })).toHaveValue(kind);
  }
  await expect(panel.getByText("not transcribed yet")).toHaveText(/^8(\.0)? s not transcribed yet/);
});

test("a sentence is cut after a word in it became two, and its struck words keep their corrections", async ({
  editor,
  panel,
}) => {
  await addTake(editor, panel);
  const text = textOf(panel);
  await text.getByText("Hello", { exact: true }).dblclick();
  await panel.keyboard.type("Good morning");
  await panel.keyboard.press("Enter");

  await text.getByText("morning", { exact: true }).click();
  await panel.keyboard.press("Delete");
  await expect(panel.getByText("Select all of “Good morning”")).toBeVisible();
  expect(await endOfVideo(editor)).toBe(20);

  await text.getByText("Good", { exact: true }).click();
  await text.getByText("there.", { exact: true }).click({ modifiers: ["Shift"] });
  await panel.keyboard.press("Delete");
  await expect(text.getByRole("deletion")).toHaveText("Good morning there.");
  await expect.poll(() => endOfVideo(editor)).toBeLessThan(18.2);
  expect(JSON.stringify(await editor.scene())).not.toMatch(/morning|Hello/);
});
