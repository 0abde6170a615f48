import { mkdirSync } from "node:fs";
import type { TestInfo } from "@playwright/test";
import { VOICE_MODEL } from "@/lib/models/speaker-models";
import { startHeadless } from "@/scripts/lib/headless";
import { expectPresentable, lastCard, send } from "../support/chat";
import { startFaultyHub } from "../support/faulty-hub";
import { ffmpeg } from "../support/ffmpeg";
import { expect, test } from "../support/fixtures";
import { cachedVoiceModel } from "../support/speakers/models";
import { speech } from "../support/speech";
import { seedSettings } from "../support/stored-data";

const SLOW = { timeout: 180_000 };

/** The host, the guest, the host and the guest, on one track. */
async function makeInterview(info: TestInfo): Promise<string> {
  cachedVoiceModel();
  mkdirSync(info.outputPath(), { recursive: true });
  const parts = "[0]atrim=0:4.9[a];[1]atrim=0.6:4.9[b];[0]atrim=5.1:8.5[c];[1]atrim=5:10.5[d]".replace(
    /\[[a-d]\]/g,
    ",asetpts=N/SR/TB$&",
  );
  const inputs = `-i ${speech("short").audio} -i ${speech("guest").audio}`;
  await ffmpeg(info.outputPath(), `${inputs} -filter_complex ${parts};[a][b][c][d]concat=4:0:1 Interview.wav`);
  return info.outputPath("Interview.wav");
}

test("an interview on one track is told apart, named, mended and cut", async ({ editor, panel }, info) => {
  test.slow();
  const text = panel.getByRole("application", { name: "Transcript" });
  const names = text.getByTitle("Rename this speaker");
  const button = (name: string) => panel.getByRole("button", { name, exact: true });
  const choose = (name: string) => panel.getByRole("menuitem", { name, exact: true }).click();
  await editor.addClips({ asset: await editor.importMedia(await makeInterview(info)), track: "Interview" });
  const hub = await startFaultyHub();
  await seedSettings(panel, "transcription", { model: "whisper-tiny", modelSource: "mirror", mirrorUrl: hub.url });

  await panel.getByRole("tab", { name: "Transcript" }).click();
  await button("Transcribe the timeline").click();
  await panel.getByRole("button", { name: /^Download Tiny/i }).click();
  await expect(panel.getByText("It takes one download of 34 MB.")).toBeVisible(SLOW);
  await expectPresentable(panel, "speakers-offer");

  // A voice model that is not the makers' is refused, and the transcript is none the worse.
  hub.faults.corruptAt = VOICE_MODEL.downloadBytes - 1;
  await button("Tell them apart").click();
  await expect(panel.getByText(/campplus.* is damaged/).first()).toBeVisible(SLOW);
  await expect(text).toContainText("Welcome to the kitchen");
  hub.faults = {};
  await button("Tell them apart").click();
  await expect(names).toHaveText(["Speaker 1", "Speaker 2", "Speaker 1", "Speaker 2"], SLOW);
  await expect(text).toHaveText(
    /honey\.\s*Speaker 2[\d:]+Good.*me\.\s*Speaker 1[\d:]+It takes.*watching\.\s*Speaker 2[\d:]+I bui/,
  );

  await expect(panel.getByRole("alert")).toHaveCount(0);
  await names.nth(1).click();
  await expect(panel.getByRole("textbox", { name: "Name of Speaker 2" })).toBeFocused();
  await panel.keyboard.type("Ada");
  await panel.keyboard.press("Enter");
  await expect(names).toHaveText(["Speaker 1", "Ada", "Speaker 1", "Ada"]);
  await button("Play a sample of Ada").click();
  await expect.poll(async () => (await editor.playhead()).time).toBeGreaterThan(12);

  await text.getByText("My", { exact: true }).click();
  await text.getByText("it.", { exact: true }).click({ modifiers: ["Shift"] });
  await expectPresentable(panel, "speakers-selection");
  await button("Give to…").click();
  await choose("New speaker");
  await expect(panel.getByRole("textbox", { name: "Name of Speaker 3" })).toBeFocused();
  await panel.keyboard.type("<b>Cy</b>");
  await panel.keyboard.press("Enter");
  await expect(names.last()).toHaveText("<b>Cy</b>");
  await expectPresentable(panel, "speakers-list");
  await button("More for <b>Cy</b>").click();
  await choose("Merge into Ada");
  await expect(names).toHaveCount(4);
  await expect(text).toBeFocused();
  await panel.keyboard.press("Control+z");
  await expect(names).toHaveCount(5);

  await panel.getByRole("combobox", { name: "How many speakers" }).selectOption("2 people");
  await button("Find speakers").click();
  await expect(panel.getByText("what you set by hand still holds").first()).toBeVisible(SLOW);
  await panel.reload();
  await panel.getByRole("tab", { name: "Transcript" }).click();
  await expect(names).toHaveText(["Speaker 1", "Ada", "Speaker 1", "Ada", "<b>Cy</b>"]);

  // The next file needs no click, and Ada is known in it.
  await editor.addClips({ asset: await editor.importMedia(speech("rough").audio), track: "Garden", start: 20 });
  await button("Transcribe").click();
  await expect(names).toHaveText(["Speaker 1", "Ada", "Speaker 1", "Ada", "<b>Cy</b>", "Ada"], SLOW);

  await panel.getByRole("tab", { name: "Chat" }).click();
  await send(panel, "Cut everything Ada says");
  const card = lastCard(panel, "Cut a speaker");
  await expect(card).toContainText("Good morning");
  await expectPresentable(panel, "speakers-cut");
  await card.getByRole("button", { name: /^Cut \d/ }).click();
  await expect(card).toContainText("shorter");
  await panel.getByRole("tab", { name: "Transcript" }).click();
  const left = () =>
    text
      .locator("p > span[data-place]")
      .allTextContents()
      .then((words) => words.filter(Boolean).join(" "));
  await expect.poll(left).toMatch(/^Welcome to the kitchen.*watching\..* My father.*it\.$/);
  expect(await left()).not.toMatch(/morning|boats|garden/);
  hub.close();
});

test("the command line's page gives each word and segment a speaker", async () => {
  test.slow();
  const path = await makeInterview(test.info());
  const session = await startHeadless({ keepDownloads: true });
  const { words, segments } = await session
    .transcribe(path, { modelId: "whisper-tiny", speakers: "auto" })
    .finally(session.close);
  expect(segments.map(({ speaker }) => speaker.at(-1)).join("")).toMatch(/^1+2+1+2+$/);
  expect(words.filter(({ text }) => /^(kitchen|boats)/.test(text)).map(({ speaker }) => speaker)).toEqual([
    "Speaker 1",
    "Speaker 2",
  ]);
});
