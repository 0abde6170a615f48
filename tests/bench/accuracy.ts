import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { findModel } from "@/lib/models/catalogue";
import { joinWords } from "@/lib/transcript/word";
import { CpuLayers } from "@/lib/whisper/graphs/cpu-layers";
import { Layers } from "@/lib/whisper/graphs/layers";
import { TUNING, withoutShortcuts } from "@/lib/whisper/tuning";
import { Whisper } from "@/lib/whisper/whisper";
import { nodeBackend, readCheckpoint, transcribeSamples } from "../support/whisper/node-engine";
import { readAudio } from "../support/whisper/read-audio";
import { countErrors } from "./error-rate";
import { readSpeechFolder } from "./speech-folder";
import { edgeErrors, matchWords } from "./word-times";

const USAGE =
  "npm run bench:accuracy -- FOLDER [--model whisper-small] [--only PATTERN] [--filter FFMPEG_AUDIO_FILTER]";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: text, only: text, filter: text },
});
const id = findModel(values.model ?? "whisper-small")?.id;
if (positionals.length !== 1 || !id) throw new Error(USAGE);

const threads = availableParallelism();
const ours = await Whisper.create(await readCheckpoint(id, "int8"), nodeBackend(CpuLayers, { threads }), TUNING[id]);
const exact = await Whisper.create(
  await readCheckpoint(id, "float32"),
  nodeBackend(Layers, { threads }),
  withoutShortcuts(TUNING[id]),
);

const rows = [];
const timed = [];
for (const recording of readSpeechFolder(positionals[0], values.only)) {
  const samples = readAudio("-i", recording.path, "-af", values.filter ?? "anull");
  const words = await transcribeSamples(ours, samples);
  const score = (heard: typeof words) =>
    countErrors(recording.text, joinWords(heard.filter(({ filler }) => !filler)), recording.language);
  const { errors, words: count } = score(words);
  rows.push({
    recording: recording.name,
    words: count,
    errors,
    "errors in float32": score(await transcribeSamples(exact, samples)).errors,
    fillers: words.filter(({ filler }) => filler).length,
    languages: [...new Set(words.map(({ language }) => language))].join(" "),
  });
  // A filter may move the words in time.
  if (recording.words && !values.filter) timed.push(...matchWords(recording.words, words));
}

console.log(id);
console.table(rows);
for (const edge of timed.length > 0 ? (["start", "end"] as const) : []) {
  const { median, near } = edgeErrors(timed, edge);
  console.log(`Word ${edge}s: median error ${median} ms, ${near.toFixed(1)}% of ${timed.length} within 200 ms`);
}
