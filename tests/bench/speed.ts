import { parseArgs } from "node:util";
import { FALLBACK, findModelChoice, WHISPER_IDS } from "@/lib/models/catalogue";
import { startHeadless } from "@/scripts/lib/headless";
import { WITHOUT_VNNI } from "../support/inference/in-chromium";
import { speech } from "../support/speech";
import { PEERS, startBrowserPeer } from "./contenders/browser-peer";
import type { Contender } from "./contenders/contender";
import { startFirstRelease } from "./contenders/first-release";
import { startNativePeer } from "./contenders/native-peer";
import { countErrors } from "./error-rate";
import { measure } from "./peak-memory";
import { type Recording, readSpeechFolder } from "./speech-folder";

const USAGE = `npm run bench -- FOLDER [--model whisper-small] [--only PATTERN] [--peers opencut,tuned]
  [--peer-models FOLDER] [--python PYTHON_WITH_FASTER_WHISPER] [--native-models FOLDER]
  [--first-release UNPACKED_BUILD] [--without-vnni]`;

/** The machine's noise only ever slows a run, so the best of these counts. */
const RUNS = 3;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: text,
    only: text,
    peers: text,
    python: text,
    "peer-models": text,
    "native-models": text,
    "first-release": text,
    "without-vnni": { type: "boolean" },
  },
});
const modelId = findModelChoice(values.model ?? "whisper-small");
/** The other contenders have only Whisper. */
const peerModel = WHISPER_IDS.find((id) => id === modelId) ?? FALLBACK;
const peers = (values.peers ?? Object.keys(PEERS).join()).split(",").filter(Boolean);
if (positionals.length !== 1 || !modelId || !peers.every((name) => name in PEERS)) throw new Error(USAGE);

const recordings = readSpeechFolder(positionals[0], values.only);
const warmUp: Recording = { ...speech("guest"), name: "warm-up", path: speech("guest").audio, utterances: [] };

const browser = {
  args: values["without-vnni"] ? [WITHOUT_VNNI] : [],
  // Playwright turns these off, which would flatter work done in a hidden page.
  ignoreDefaultArgs: [
    "--disable-extensions",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
  ],
};
const session = await startHeadless(browser);

const contenders = new Map<string, () => Contender | Promise<Contender>>();
for (const name of peers) {
  const all = [warmUp, ...recordings];
  contenders.set(name, () => startBrowserPeer(session.context, PEERS[name], peerModel, values["peer-models"], all));
}
if (values.python) contenders.set("native", () => startNativePeer(values.python, peerModel, values["native-models"]));
if (values["first-release"])
  contenders.set("0.1.0", () => startFirstRelease(values["first-release"], peerModel, browser));
// Last, because its model stays in memory.
contenders.set("scribe", () => ({
  transcribe: async ({ path }) => (await session.transcribe(path, { modelId })).fullText,
  close: async () => {},
}));

const rows = [];
try {
  for (const [name, start] of contenders) {
    const contender = await start();
    await contender.transcribe(warmUp);
    for (const recording of recordings) {
      const runs = [];
      while (runs.length < RUNS)
        runs.push(await measure(contender.context ?? session.context, () => contender.transcribe(recording)));
      const { result, seconds } = runs.toSorted((a, b) => a.seconds - b.seconds)[0];
      const { errors, words } = countErrors(recording.text, result, recording.language);
      const megabytes = contender.peakMegabytes?.() ?? Math.max(...runs.map((run) => run.largestMegabytes));
      rows.push({ recording, name, seconds, errorRate: (100 * errors) / words, megabytes });
      console.error(`${name}: ${recording.name} in ${runs.map((run) => run.seconds.toFixed(1)).join(", ")} s`);
    }
    await contender.close();
  }
} finally {
  await session.close();
}

const rounded = (value: number) => Number(value.toFixed(2));
console.log(modelId);
console.table(
  recordings.flatMap((recording) => {
    const own = rows.filter((row) => row.recording === recording);
    return own.map(({ name, seconds, errorRate, megabytes }) => ({
      recording: `${recording.name} (${Math.round(recording.duration)} s)`,
      contender: name,
      "x real time": rounded(recording.duration / seconds),
      "scribe is x faster": rounded(seconds / own.at(-1).seconds),
      "error rate %": rounded(errorRate),
      "peak MB": megabytes,
    }));
  }),
);
