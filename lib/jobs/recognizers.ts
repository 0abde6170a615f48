import type { SpeechWindow } from "@/lib/audio/speech-window";
import type { JobOrder, JobProgress } from "@/lib/messaging/job-protocol";
import { MODELS, type ModelChoice, type ModelId } from "@/lib/models/catalogue";
import { installModel } from "@/lib/models/install";
import { isModelStored } from "@/lib/models/model-store";
import { Failure } from "@/lib/results/failure";
import { SpeechEngine } from "@/lib/speech/engine";
import type { Recognizer } from "@/lib/speech/recognizer";
import { readKey } from "@/lib/storage/keys";
import {
  modelAddress,
  type ServerSettings,
  serverSettings,
  transcriptionSettings,
} from "@/lib/storage/transcription-settings";
import { checkWritten, provideModels } from "./provide-models";
import { SERVER_KEY_PURPOSE, ServerRecognizer } from "./server/recognizer";
import { rememberDownloadRate } from "./speed";

export type Report = (progress: Partial<JobProgress>) => void;

/** Gets hold of whatever turns a job's audio into words. */
export interface Recognizers {
  /** Downloads models if need be, or rejects with a `ModelNeededError`. `sample` gives a few parts of the recording. */
  prepare(order: JobOrder, report: Report, signal: AbortSignal, sample: () => Promise<SpeechWindow[]>): Promise<void>;
  load(order: JobOrder, signal: AbortSignal): Promise<Recognizer & Pick<JobProgress, "backend">>;
  /** Frees the model's memory. */
  release(): void;
}

/** A download's rate means little before it has run this long. */
const SETTLING_MS = 1000;
/** Loading takes seconds. One that is stuck is better started again than waited for. */
const LOAD_LIMIT_MS = 3 * 60_000;

export function createRecognizers(): Recognizers {
  const engine = new SpeechEngine();
  return {
    async prepare(order, report, signal, sample) {
      if (order.recipe.server) return;
      await provideModels(order, {
        isStored: isModelStored,
        checkSource,
        download: async (model) => download(model, await checkSource(model), report, signal),
        async findLanguage() {
          report({ stage: "loading", fraction: 0, secondsLeft: undefined, download: undefined });
          return engine.findLanguage(await sample(), signal);
        },
      });
    },
    async load(order, signal) {
      const { server: address, model } = order.recipe;
      if (address) return connect(address, model, signal);
      const { backend } = await transcriptionSettings.read();
      const loaded = await engine.load(model as ModelChoice, {
        backend,
        signal: AbortSignal.any([signal, AbortSignal.timeout(LOAD_LIMIT_MS)]),
      });
      return {
        get backend() {
          return loaded.backend;
        },
        async *recognize(...args) {
          for await (const result of loaded.recognize(...args)) {
            await checkWritten(order, result, { isStored: isModelStored, checkSource });
            yield result;
          }
        },
      };
    },
    release: () => engine.release(),
  };
}

/** Where models are downloaded from. */
async function checkSource(model: ModelId): Promise<string> {
  const settings = await transcriptionSettings.read();
  const source = modelAddress(settings);
  if (source) return source;
  const step = settings.modelSource === "folder" ? "add it from your folder" : "give the mirror's address";
  const message = `The ${MODELS[model].label} model is not stored. Open the settings and ${step}.`;
  throw new Failure("model-missing", message, "settings");
}

/** Sending stops as soon as the user stops using that server. */
async function connect(address: string, model: string, signal: AbortSignal): ReturnType<Recognizers["load"]> {
  const consent = new AbortController();
  const check = (settings: ServerSettings) => {
    if (settings.enabled && settings.address === address) return;
    consent.abort(new Failure("server-off", "The server was switched off in the settings.", "settings"));
  };
  serverSettings.subscribe(check, signal);
  check(await serverSettings.read());
  const server = new ServerRecognizer({ address, model, key: await readKey(SERVER_KEY_PURPOSE, address) });
  return {
    backend: "server",
    recognize: (windows, options, stop) => server.recognize(windows, options, AbortSignal.any([stop, consent.signal])),
  };
}

async function download(model: ModelId, source: string, report: Report, signal: AbortSignal): Promise<void> {
  let rate: number | undefined;
  let first: { time: number; bytes: number } | undefined;
  const onProgress = (doneBytes: number, totalBytes: number) => {
    first ??= { time: Date.now(), bytes: doneBytes };
    const [elapsed, gained] = [Date.now() - first.time, doneBytes - first.bytes];
    if (elapsed > 0 && gained > 0) rate = (1000 * gained) / elapsed;
    const known = elapsed > SETTLING_MS && gained > 0;
    report({
      stage: "downloading",
      fraction: doneBytes / totalBytes,
      download: { doneBytes, totalBytes },
      secondsLeft: known ? ((totalBytes - doneBytes) / gained) * (elapsed / 1000) : undefined,
    });
  };
  report({ stage: "downloading", download: { doneBytes: 0, totalBytes: MODELS[model].downloadBytes } });
  await installModel(model, source, { signal, onProgress });
  if (rate) await rememberDownloadRate(rate);
}
