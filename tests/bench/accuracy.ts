import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  CHECKPOINT_FILE,
  FALLBACK,
  findModelChoice,
  hubPath,
  LISTENER,
  MODELS,
  type ModelId,
} from "@/lib/models/catalogue";
import { joinWords, type Word } from "@/lib/transcript/word";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { inChromium, WITHOUT_VNNI } from "../support/inference/in-chromium";
import { readAudio } from "../support/whisper/read-audio";
import { countErrors } from "./error-rate";
import { readSpeechFolder } from "./speech-folder";
import { edgeErrors, matchWords } from "./word-times";

const USAGE = `npm run bench:accuracy -- FOLDER [--model whisper-small] [--only PATTERN] [--filter FFMPEG_AUDIO_FILTER]
  [--precisions int8,float32] [--without-vnni]`;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: text, only: text, filter: text, precisions: text, "without-vnni": { type: "boolean" } },
});
const id = findModelChoice(values.model ?? "whisper-small");
if (positionals.length !== 1 || !id) throw new Error(USAGE);
const recordings = readSpeechFolder(positionals[0], values.only);
const stored: ModelId[] = id === "auto" ? ["parakeet", LISTENER, FALLBACK] : id === "parakeet" ? [id, LISTENER] : [id];
for (const model of stored.map((id) => MODELS[id])) {
  for (const file of [...model.files.map(({ name }) => name), CHECKPOINT_FILE])
    await cachedHubFile(hubPath(model, file));
}

for (const precision of (values.precisions ?? "int8,float32").split(",")) {
  const worker = await inChromium(
    join(import.meta.dirname, "accuracy.worker.ts"),
    values["without-vnni"] ? [WITHOUT_VNNI] : [],
  );
  const rows = [];
  const timed = [];
  try {
    await worker.call("load", id, stored, precision);
    for (const recording of recordings) {
      worker.files.set(
        "/samples",
        new Uint8Array(readAudio("-i", recording.path, "-af", values.filter ?? "anull").buffer),
      );
      const words = (await worker.call("transcribe", "/samples")) as Word[];
      rows.push({
        recording: recording.name,
        ...countErrors(recording.text, joinWords(words.filter(({ filler }) => !filler)), recording.language),
        fillers: words.filter(({ filler }) => filler).length,
        languages: [...new Set(words.map(({ language }) => language))].join(" "),
      });
      // A filter may move the words in time.
      if (recording.words && !values.filter) timed.push(...matchWords(recording.words, words));
    }
  } finally {
    await worker.close();
  }

  console.log(id, precision);
  console.table(rows);
  for (const edge of timed.length > 0 ? (["start", "end"] as const) : []) {
    const { median, near } = edgeErrors(timed, edge);
    console.log(`Word ${edge}s: median error ${median} ms, ${near.toFixed(1)}% of ${timed.length} within 200 ms`);
  }
}
