import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startHeadless } from "@/scripts/lib/headless";
import { speech } from "../support/speech";
import { measure } from "./peak-memory";

const USAGE = "npm run bench:long -- FILE... [--model whisper-small]";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { model: { type: "string" } } });
if (positionals.length === 0) throw new Error(USAGE);
const args = { modelId: values.model ?? "whisper-small" };

const rows = [];
// A new profile, so that the first row includes the download.
const session = await startHeadless({ profile: "" });
try {
  for (const file of [speech("short").audio, ...positionals]) {
    // Closing the offscreen document releases the model, so each file starts from the stored one.
    await session.page.evaluate("chrome.offscreen.closeDocument().catch(() => {})");
    await setTimeout(1000);
    const started = performance.now();
    let firstText: number | undefined;
    const { result, seconds, largestMegabytes } = await measure(session.context, () =>
      session.transcribe(file, args, ({ text }) => {
        if (text) firstText ??= (performance.now() - started) / 1000;
      }),
    );
    rows.push({
      file: rows.length === 0 ? "the download, and 9 s" : file,
      "audio s": Math.round(result.duration),
      words: result.words.length,
      "first text s": (firstText ?? seconds).toFixed(1),
      "total s": seconds.toFixed(1),
      "x real time": (result.duration / seconds).toFixed(1),
      "peak MB": largestMegabytes,
    });
    console.error(`${rows.at(-1).file}: ${seconds.toFixed(1)} s`);
  }
} finally {
  await session.close();
}
console.table(rows);
