// Scores the recording classifier on FOLDER/test. With --fit it first learns new weights from FOLDER/tune.
// The folder's layout is in docs/cutting.md.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { featuresOf } from "@/lib/audio/classify/network";
import { RECORDING_KINDS } from "@/lib/transcript/recording-kind";
import { readCorpus } from "./kinds/corpus";
import { makeExample } from "./kinds/examples";
import { fitNetwork } from "./kinds/fit";
import { score } from "./kinds/score";
import { Studio } from "./kinds/studio";

const WEIGHTS = new URL("../../lib/audio/classify/weights.json", import.meta.url);
const EXAMPLES = 20_000;
const MIXTURE = ["speech", "music", "speech", "music", "effect"] as const;

const { values, positionals } = parseArgs({ options: { fit: { type: "boolean" } }, allowPositionals: true });
const [folder] = positionals;
if (!folder) throw new Error("Usage: npm run bench:kinds -- FOLDER [--fit]");

if (values.fit) {
  const [corpus, studio] = [readCorpus(join(folder, "tune")), new Studio(1)];
  const examples = Array.from({ length: EXAMPLES }, (_, index) => {
    const kind = MIXTURE[index % MIXTURE.length];
    return { kind: RECORDING_KINDS.indexOf(kind), features: featuresOf(makeExample(kind, corpus, studio)) };
  });
  writeFileSync(WEIGHTS, `${JSON.stringify(fitNetwork(examples, studio))}\n`);
}

const { rows, mistakes } = await score(readCorpus(join(folder, "test")), JSON.parse(readFileSync(WEIGHTS, "utf8")));
console.log(mistakes.join("\n"));
console.table(rows);
