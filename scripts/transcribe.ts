import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { FORMATS, type Format, formatTranscript } from "@/lib/captions/formats";
import { AUTOMATIC_OFFER, MODEL_CHOICES } from "@/lib/models/catalogue";
import { MAX_SPEAKERS } from "@/lib/storage/record-kinds";
import { splitTerms } from "@/lib/transcript/split-terms";
import { type FileTranscript, type HeadlessSession, startHeadless } from "./lib/headless";
import { ProgressLine } from "./lib/progress-line";
import { loadScript, withScript } from "./lib/user-script";

const USAGE = `Usage: npm run -s transcribe -- FILE... [options]

  --model NAME      ${MODEL_CHOICES.join(", ")} (default: auto)
  --language NAME   a code or a name, such as de or German (default: detected)
  --format NAME     ${FORMATS.join(", ")} (default: json)
  --terms LIST      names and terms to spell right, separated by commas
  --speakers COUNT  tell who speaks: a number of people, or auto
  --script FILE     SRT, WebVTT or plain text, whose wording and speakers go onto the words
  --translate       write English, whatever is spoken
  --out-dir FOLDER  write a file for each input there, and print the paths`;

/** npm runs a script in the package's folder, but paths are meant from where the user typed the command. */
const fromUser = (path: string) => resolve(process.env.INIT_CWD ?? "", path);

async function main(): Promise<void> {
  const { values, positionals: files } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: "string" },
      language: { type: "string" },
      format: { type: "string", default: "json" },
      terms: { type: "string", multiple: true },
      speakers: { type: "string" },
      script: { type: "string" },
      translate: { type: "boolean" },
      "out-dir": { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  if (files.length === 0) throw new Error(`Name a file to transcribe.\n\n${USAGE}`);
  const format = FORMATS.find((name) => name === values.format.toLowerCase());
  if (!format) throw new Error(`There is no format “${values.format}”. The formats are ${FORMATS.join(", ")}.`);
  const { model: modelId, language, translate } = values;
  const speakers = values.speakers === undefined ? undefined : readSpeakers(values.speakers);
  const args = { modelId, language, translate, speakers, terms: values.terms?.flatMap(splitTerms) };
  const script = values.script === undefined ? undefined : await readScript(values.script);

  // Several subtitle files cannot share stdout.
  const outDir = values["out-dir"] ?? (files.length > 1 && format !== "json" ? "." : undefined);
  if (outDir !== undefined) await mkdir(fromUser(outDir), { recursive: true });

  const progress = new ProgressLine();
  const results: object[] = [];
  let session: Promise<HeadlessSession> | undefined;
  for (const file of files) {
    try {
      await checkReadable(fromUser(file));
      session ??= startHeadless();
      const heard = await (await session).transcribe(fromUser(file), args, (update) => progress.show(update));
      const transcript = script ? withScript(heard, script) : heard;
      progress.clear();
      for (const notice of transcript.notices) console.error(`${file}: ${notice}`);
      if (transcript.speakersFailure) {
        console.error(`${file}: The transcript has no speakers. ${transcript.speakersFailure}`);
        process.exitCode = 1;
      }
      if (transcript.words.length + transcript.notices.length === 0) console.error(`${file}: No speech was found.`);
      if (outDir !== undefined) console.log(await save(fromUser(outDir), file, format, render(transcript, format)));
      else if (files.length === 1) process.stdout.write(render(transcript, format));
      else results.push(toResult(transcript));
    } catch (error) {
      progress.clear();
      console.error(`${file}: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  if (results.length > 0) process.stdout.write(toJson(results));
  await session?.then(
    (session) => offerAutomatic(session).finally(session.close),
    () => {},
  );
}

function readSpeakers(written: string): number | "auto" {
  if (written.toLowerCase() === "auto") return "auto";
  const count = Number(written);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_SPEAKERS) return count;
  throw new Error(`--speakers takes auto or a whole number from 1 to ${MAX_SPEAKERS}, not “${written}”.`);
}

async function offerAutomatic({ readSettings, updateSettings }: HeadlessSession): Promise<void> {
  if ((await readSettings()).offer !== "due") return;
  console.error(`${AUTOMATIC_OFFER} To use it, pass --model auto.`);
  await updateSettings({ offer: "done" });
}

async function checkReadable(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw new Error("There is no such file.");
  if (!stats.isFile()) throw new Error("That is not a file.");
  await access(path, constants.R_OK);
}

/** Before any transcribing, so that a file that cannot be used costs no wait. */
async function readScript(path: string) {
  try {
    await checkReadable(fromUser(path));
    return await loadScript(fromUser(path));
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
}

const toJson = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

function toResult({ words, ...result }: FileTranscript): object {
  return { ...result, words: words.map(({ text, start, end, speaker }) => ({ text, start, end, speaker })) };
}

function render(transcript: FileTranscript, format: Format): string {
  return format === "json" ? toJson(toResult(transcript)) : formatTranscript(transcript.words, format);
}

/** A file of the same name may hold the user's own corrections, so it is never replaced. */
async function save(folder: string, input: string, format: Format, text: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${parse(input).name}${copy > 1 ? ` (${copy})` : ""}.${format}`);
    try {
      await writeFile(path, text, { flag: "wx" });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
