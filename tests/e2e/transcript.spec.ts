import { mkdirSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import { expectPresentable, lastCard, send } from "../support/chat";
import { ffmpeg } from "../support/ffmpeg";
import { expect, test } from "../support/fixtures";
import { longTalk, silentWav } from "../support/long-talk";
import { makeSong } from "../support/music";
import { speech } from "../support/speech";
import { seedSettings, seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

const SLOW = { timeout: 180_000 };

function viewOf(panel: Page) {
  const text = panel.getByRole("application", { name: "Transcript" });
  return {
    text,
    word: (name: string): Locator => text.getByText(name, { exact: true }).first(),
    lit: text.locator("[aria-current]"),
    selected: text.locator("[data-selected]"),
    cursor: panel.getByRole("status", { name: "Cursor" }),
    button: (name: string) => panel.getByRole("button", { name, exact: true }),
    open: (name = "Transcript") => panel.getByRole("tab", { name }).click(),
  };
}

test("an editor reads, searches, corrects and cuts a talk", async ({ editor, panel }) => {
  test.slow();
  const { text, word, lit, selected, cursor, button, open } = viewOf(panel);
  const opening = speak(
    "Welcome to open cut. Today we bake <b>bread</b> with crème fraîche. [2] It costs ten dollars a month. I made it in open cut. [2]",
    { start: 1 },
  ).map((said) => (said.text === "bake" ? { ...said, confidence: 0.2 } : said));
  const rest = longTalk(880).map((said) => ({ ...said, start: said.start + 16, end: said.end + 16 }));
  const asset = await editor.importMedia(silentWav("Talk.wav", 900));
  const seed = { source: editor.sourceOf(asset), duration: 900 };
  const press = (...keys: string[]) =>
    keys.reduce((last, key) => last.then(() => panel.keyboard.press(key)), Promise.resolve());

  await test.step("the view follows the timeline and storage", async () => {
    await open();
    await expect(panel.getByText("Nothing to hear yet")).toBeVisible();
    await editor.addClips({ asset });
    await expect(button("Transcribe the timeline")).toBeVisible();
    await expectPresentable(panel, "transcript-empty");
    await seedTranscript(panel, { ...seed, words: [...opening, ...rest] });
    await expect(text).toContainText("Today we bake <b>bread</b> with crème fraîche.");
    expect(await text.locator("[data-place]").count()).toBeLessThan(rest.length / 3);
  });

  await test.step("words and the playhead follow each other", async () => {
    await word("Today").click();
    await expect.poll(async () => (await editor.playhead()).time).toBeCloseTo(2.6, 1);
    await expect(lit).toHaveText("Today");
    await press("Space");
    await expect(lit).not.toHaveText("Today");
    await press("Space");
    await expect.poll(async () => (await editor.playhead()).playing).toBe(false);
    const far = rest.at(-30) as (typeof rest)[number];
    await editor.seek(far.start + 0.1);
    await expect(lit).toHaveText(far.text);
    await expect(lit).toBeInViewport();
  });

  await test.step("a selection outlasts the scrolling away of its rows", async () => {
    await press("Control+Home", "ArrowRight", "ArrowRight", "Control+Shift+End");
    await expect(cursor).toContainText(`${(opening.length + rest.length - 1).toLocaleString("en")} words selected`);
    await press("Control+Home", "ArrowRight");
    await expect(cursor).toContainText("starts the paragraph at 00:01: Welcome to open cut.");
    await word("Today").hover();
    await panel.mouse.down();
    await panel.mouse.move(200, 799, { steps: 2 });
    await expect(word("<b>bread</b>")).toHaveCount(0);
    await panel.mouse.up();
    await text.evaluate((scroller) => scroller.scrollTo(0, 0));
    await expect(selected.first()).toHaveText("Today");
  });

  await test.step("Delete cuts, and the cut can be undone and restored", async () => {
    await word("with").click();
    await press("Shift+ArrowRight", "Shift+ArrowRight");
    await expect(selected).toHaveText(["with", "crème", "fraîche."]);
    await expectPresentable(panel, "transcript-selection");
    await press("Delete");
    const struck = text.getByRole("deletion");
    await expect(struck).toHaveText("with crème fraîche.");
    await expect(selected).toHaveCount(0);
    await expectPresentable(panel, "transcript-cut");
    await press("Control+z");
    await expect(struck).toHaveCount(0);
    await press("Control+Shift+z");
    await struck.click();
    await expect(word("crème")).toBeVisible();
  });

  await test.step("search steps through the matches", async () => {
    await press("Control+f");
    await panel.keyboard.type("CREME frai");
    await expect(panel.getByRole("search")).toContainText("1 of 1");
    await panel.getByRole("textbox", { name: "Search the transcript" }).fill("open cut");
    await press("Enter");
    await expect(panel.getByRole("search")).toContainText("2 of 2");
    await expect(lit).toHaveText("open");
    await button("Replace").click();
    await expectPresentable(panel, "transcript-search");
    await panel.getByRole("textbox", { name: "Search the transcript" }).press("Escape");
    await expect(selected).toHaveText(["open", "cut."]);
  });

  await test.step("corrections go in place or everywhere, and outlive a new transcription", async () => {
    await press("Enter");
    await panel.keyboard.type("OpenCut.");
    await expectPresentable(panel, "transcript-correction");
    await button("Correct all 2").click();
    await expect(text.getByText("OpenCut.")).toHaveCount(2);
    await press("Control+Home", "n");
    await expect(cursor).toHaveText("bake, doubtful");
    await word("bake").dblclick();
    await panel.keyboard.type("make");
    await press("Enter");
    await expect(cursor).toHaveText("make");
    await press("Control+z");
    await expect(word("bake")).toBeVisible();
    await press("Control+y");
    const again = opening.map((said) => ({ ...said, text: said.text.replace("Today", "Now"), end: said.end + 0.05 }));
    await seedTranscript(panel, { ...seed, words: [...again, ...rest], recipe: { model: "whisper-base" } });
    await expect(text).toContainText("Welcome to OpenCut. Now we make");
  });

  await test.step("a trim in the editor shows at once, and the file keeps every word", async () => {
    await editor.editTracks(({ audio }) => {
      const clip = audio[0]?.elements[0];
      if (clip) Object.assign(clip, { trimStart: 7 * 120_000, duration: clip.duration - 7 * 120_000 });
    });
    await expect(text).toContainText(/^00:00It costs ten dollars/);
    await panel.getByRole("combobox", { name: "Transcript of" }).selectOption("Talk.wav");
    await expect(text).toContainText(/^00:01Welcome to OpenCut/);
    await panel.getByRole("combobox", { name: "Transcript of" }).selectOption("Timeline");
  });

  await test.step("search by meaning downloads its model once", async () => {
    const mirror = await startModelMirror({ keep: true });
    await seedSettings(panel, "transcription", { modelSource: "mirror", mirrorUrl: mirror.url });
    await button("Search").click();
    await panel.keyboard.type("pricing");
    await expect(panel.getByRole("search")).toContainText("No matches");
    await button("Search by meaning").click();
    await button("Download (24 MB)").click();
    await expect(panel.getByRole("search")).toContainText("1 of", SLOW);
    await panel.getByRole("textbox", { name: "Search the transcript" }).press("Escape");
    await expect(selected).toHaveText("It costs ten dollars a month.".split(" "));
    await mirror.close();
    await panel.reload();
    await send(panel, "where do I talk about the subscription fee?");
    await expect(lastCard(panel, "Search").getByRole("button").first()).toContainText("[00:00] It costs ten", SLOW);
    await expectPresentable(panel, "transcript-search-card");
  });
});

test("an interview on two microphones reads once, by speaker", async ({ editor, panel }, info) => {
  test.slow();
  const { text, word, button, open } = viewOf(panel);
  const folder = info.outputPath();
  mkdirSync(folder, { recursive: true });
  const voices = `-i ${speech("short").audio} -i ${speech("guest").audio}`;
  for (const [name, weights] of Object.entries({ Host: "1|0.2", Guest: "0.2|1" })) {
    await ffmpeg(folder, `${voices} -filter_complex [1]adelay=9000[late];[0][late]amix=weights=${weights} ${name}.wav`);
  }
  await makeSong(folder, "Tune.wav", 20);
  await ffmpeg(folder, "-f lavfi -i color=navy:size=320x180:duration=2 -pix_fmt yuv420p Slate.mp4");
  for (const name of ["Slate.mp4", "Host.wav", "Guest.wav", "Tune.wav"]) {
    const asset = await editor.importMedia(info.outputPath(name));
    await editor.addClips({ asset, track: asset.type === "video" ? "main" : name });
  }
  // After a reload OpenCut no longer knows that the slate has no sound.
  await editor.reload();
  const mirror = await startModelMirror({ keep: true });
  await seedSettings(panel, "transcription", { model: "whisper-tiny", modelSource: "mirror", mirrorUrl: mirror.url });

  await open();
  await button("Transcribe the timeline").click();
  await panel.getByRole("button", { name: /^Download Tiny/i }).click();
  await button("Speakers and recordings").click();
  await expect(panel.getByRole("combobox", { name: "Role of Tune.wav" })).toHaveValue("music", SLOW);
  await panel.getByRole("textbox", { name: "Speaker of Guest.wav" }).fill("Ada");
  await panel.keyboard.press("Enter");
  await expect(text).toHaveText(
    /^Speaker 100:00Welcome to the kitchen[^:]*watching\.\s*Ada00:\d\dGood morning.*do it\.\s*$/,
  );
  for (const said of ["kitchen", "morning"]) await expect(text.getByText(said)).toHaveCount(1);
  await expectPresentable(panel, "transcript-interview");

  await panel.getByRole("combobox", { name: "Role of Host.wav" }).selectOption("Ignore");
  await expect(text).toHaveText(/^00:00Welcome to the kitchen.*Good morning/);

  // A passage heard again in another language changes, and its neighbours stay.
  await word("Today").click();
  await word("honey.").click({ modifiers: ["Shift"] });
  await button("More for the selection").click();
  await panel.getByRole("menuitem", { name: "Transcribe again" }).click();
  await panel.getByLabel("Language").selectOption("German");
  await expectPresentable(panel, "transcript-again");
  await panel.getByRole("form").getByRole("button", { name: "Transcribe" }).click();
  await expect(text.locator("[lang=de]")).not.toHaveCount(0, SLOW);
  await expect(text).toHaveText(/^00:00Welcome to the kitchen\..*It takes about an hour/);
  await mirror.close();
});
