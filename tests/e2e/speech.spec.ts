import { expectPresentable, lastCard, send } from "../support/chat";
import { expect, test } from "../support/fixtures";
import { speech } from "../support/speech";
import { seedSettings, seedTranscript } from "../support/stored-data";

test("Automatic is offered once, and a voice without words is named and can be tried again", async ({
  editor,
  panel,
}) => {
  const asset = await editor.importMedia(speech("short").video);
  await editor.addClips({ asset });
  await seedSettings(panel, "transcription", { model: "whisper-small", offer: "due" });
  await seedTranscript(panel, {
    source: editor.sourceOf(asset),
    duration: speech("short").duration,
    words: [
      { text: "Welcome", start: 0.5, end: 1 },
      { text: "home.", start: 2.5, end: 3 },
    ],
    envelope: Uint8Array.from({ length: 880 }, (_, at) => ([1, 3, 5].includes(Math.floor(at / 50)) ? 215 : 110)),
    unwritten: [
      { start: 1.5, end: 2 },
      { start: 4, end: 8, language: "gu" },
    ],
  });
  await panel.bringToFront();

  await send(panel, "/fillers");
  await expect(lastCard(panel, "Remove fillers")).toContainText("A voice with no word");
  await expect(lastCard(panel, "Remove fillers").getByRole("checkbox").last()).not.toBeChecked();

  await panel.getByRole("tab", { name: "Transcript" }).click();
  await expect(panel.getByText("Speech in Gujarati from 00:04 to 00:08 has no words.")).toBeVisible();
  await expectPresentable(panel, "missed-speech");
  await panel.getByRole("button", { name: "Keep Small" }).click();
  await expect(panel.getByRole("button", { name: "Use Automatic" })).toBeHidden();
  await panel.getByRole("button", { name: "Try Large v3 Turbo" }).click();
  await expect(panel.getByRole("button", { name: /^Download Large v3 Turbo/ })).toBeVisible();
});
