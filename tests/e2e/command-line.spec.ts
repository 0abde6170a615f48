import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { speech } from "../support/speech";

const ROOT = join(import.meta.dirname, "../..");

async function transcribe(cwd: string, ...args: string[]) {
  const child = spawn("npm", ["--prefix", ROOT, "run", "-s", "transcribe", "--", ...args], { cwd });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

test("two commands at once print a result, write subtitles and name each failure", async () => {
  const folder = test.info().outputPath();
  const short = speech("short");
  await mkdir(folder, { recursive: true });
  await copyFile(short.audio, join(folder, "my talk.ogg"));
  await writeFile(join(folder, "my talk.srt"), "Corrected by the user.");
  await writeFile(join(folder, "empty.mp4"), "");
  const script = `Zoë: ${short.text.replace("kitchen.", "Kitchen! Do subscribe to this channel.")}`;
  await writeFile(join(folder, "script.txt"), script);

  const [one, several] = await Promise.all([
    transcribe(folder, short.video, "--model", "whisper-tiny", "--language", "English", "--script", "script.txt"),
    transcribe(folder, "empty.mp4", "my talk.ogg", "missing.wav", "--model", "tiny", "--format", "srt"),
  ]);

  expect(one).toMatchObject({ code: 0, stderr: expect.stringContaining("Transcribing short.mp4") });
  const result = JSON.parse(one.stdout);
  expect(result).toMatchObject({ assetName: "short.mp4", language: "en", segmentCount: short.sentences.length });
  expect(result.duration).toBeCloseTo(short.duration, 1);
  expect(result.fullText).toBe(short.text.replace("kitchen.", "Kitchen!"));
  expect(result.unsaid).toEqual([{ text: "Do subscribe to this channel.", time: expect.closeTo(1.6, 0) }]);
  expect(result.words.at(-1)).toEqual({
    speaker: "Zoë",
    text: expect.stringMatching(/^watching/),
    start: expect.any(Number),
    end: expect.closeTo(short.sentences.at(-1)?.end ?? 0, 0),
  });

  expect(several).toMatchObject({ code: 1, stdout: `${join(folder, "my talk (2).srt")}\n` });
  expect(several.stderr).toMatch(/empty.mp4: The file is empty.*missing.wav: There is no such file/s);
  expect(await readFile(join(folder, "my talk (2).srt"), "utf8")).toMatch(
    /^1\n00:00:00,\d+ --> .*\nWelcome to the kitchen/,
  );
  expect(await readFile(join(folder, "my talk.srt"), "utf8")).toBe("Corrected by the user.");
});
