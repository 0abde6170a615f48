import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import { lastCard, send } from "../support/chat";
import { EditorDriver } from "../support/editor-driver";
import { Extension } from "../support/extension";
import { ffmpeg } from "../support/ffmpeg";
import { speech } from "../support/speech";
import { seedSettings } from "../support/stored-data";
import { watchProcessor } from "./processor-watch";
import { timeUntil } from "./stopwatch";
import { traceTasks } from "./task-trace";

const SLOW = { timeout: 900_000 };
/** Long enough for the job to be deep inside a batch. */
const CANCEL_AFTER_MS = 3000;

/** A job on the default model as its user sees it: the first text, Cancel, and what the editor's tab has to do. */
export async function timePanelJob(editorUrl: string, folder: string): Promise<object> {
  await ffmpeg(folder, `-stream_loop 4 -i ${speech("long").audio} talk.m4a`);
  const [mirror, extension] = await Promise.all([startModelMirror({ keep: true }), Extension.launch()]);
  try {
    const editor = await EditorDriver.open(extension.context, editorUrl);
    const panel = await extension.openPanel(editor);
    const card = lastCard(panel, "Transcribe");
    await seedSettings(panel, "transcription", {
      model: "whisper-small",
      modelSource: "mirror",
      mirrorUrl: mirror.url,
    });
    await editor.importMedia(speech("short").video);
    await send(panel, "transcribe my video");
    await card.getByRole("button", { name: "Download Small" }).click();
    await expect(card).toContainText("Small model on the", SLOW);
    await editor.importMedia(`${folder}/talk.m4a`);
    // This releases the model, so the next request loads it.
    await panel.evaluate("chrome.offscreen.closeDocument()");

    const ask = () => send(panel, "transcribe talk.m4a");
    const firstText = await timeUntil(panel, { selector: "[aria-live=off] p[dir=auto]" }, ask);
    await setTimeout(CANCEL_AFTER_MS);
    const quietAfter = await watchProcessor(extension.context);
    await panel.evaluate('addEventListener("click", () => (self.clickedAt = Date.now()), { capture: true })');
    const cancelled = await timeUntil(panel, { selector: "[role=log]", text: "Cancelled" }, () =>
      card.getByRole("button", { name: "Cancel" }).click(),
    );
    const busy = await quietAfter(await panel.evaluate("clickedAt"));
    const { milliseconds } = await traceTasks(editor.page, async () => {
      await ask();
      await expect(card).toContainText("Small model on the", SLOW);
    });
    return {
      "first text, s": Number((firstText / 1000).toFixed(1)),
      "Cancel, ms": Math.round(cancelled),
      "processor busy after the click, ms": busy,
      "our longest task in the editor, ms": milliseconds[0],
    };
  } finally {
    await Promise.all([extension.close(), mirror.close()]);
  }
}
