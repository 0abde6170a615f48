import type { SpeechWindow } from "@/lib/audio/speech-window";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { ModelId } from "@/lib/models/catalogue";
import { readGpuVerdict, writeGpuVerdict } from "@/lib/models/model-store";
import type { BackendName } from "./backend";
import { inBatches } from "./batches";
import { findGpu, isRightAndFaster, LEAST_TRIAL_WORDS, type Trial } from "./gpu-check";
import { ENGINE_VERSION, type RecognizeOptions, type Recognizer, type WindowResult } from "./recognizer";
import { threadCount } from "./threads";
import type { Habits } from "./transcription";
import { TUNING } from "./tuning";
import type { WhisperWorker } from "./whisper.worker";

export interface LoadedModel extends Recognizer {
  /** It can change during a job. */
  readonly backend: BackendName;
}

type Handle = Pick<WorkerHandle<WhisperWorker>, "call" | "end" | "ended">;

interface Running {
  id: ModelId;
  backend: BackendName;
  worker: Handle;
}

/** Loading a model on the GPU and compiling its shaders may take this much longer than the CPU's window did. */
const TRIAL_ALLOWANCE_SECONDS = 45;

const startWorker = (): Handle =>
  new WorkerHandle<WhisperWorker>(new Worker(new URL("./whisper.worker.ts", import.meta.url), { type: "module" }));

/** Keeps one model loaded in a worker, on the back end that is best on this machine. */
export class WhisperEngine {
  private running?: Running;

  constructor(private readonly start = startWorker) {}

  /** Returns at once when that model is loaded already. */
  async load(
    id: ModelId,
    { backend, signal }: { backend: "auto" | "wasm"; signal: AbortSignal },
  ): Promise<LoadedModel> {
    const gpu = backend === "auto" ? await findGpu() : undefined;
    // Another driver, browser or engine may mend what failed, or break what worked.
    const machine = gpu && [id, gpu, navigator.userAgent, ENGINE_VERSION].join("|");
    const gpuIsBetter = machine && (await readGpuVerdict(machine));
    if (!gpuIsBetter) await this.use(id, "wasm", signal);
    else await this.use(id, "webgpu", signal).catch(() => this.leaveGpu(id, machine, signal));

    const current = () => this.running?.backend ?? "wasm";
    return {
      get backend() {
        return current();
      },
      recognize: (windows, options, stop) => this.recognize(id, machine, windows, options, stop),
    };
  }

  /** Frees the model's memory, which only ending its worker does. */
  release(): void {
    this.running?.worker.end();
    this.running = undefined;
  }

  private async *recognize(
    id: ModelId,
    machine: string | undefined,
    windows: AsyncIterable<SpeechWindow>,
    options: RecognizeOptions,
    signal: AbortSignal,
  ): AsyncGenerator<WindowResult> {
    let habits: Habits | undefined;
    let sample: SpeechWindow | undefined;
    for await (const batch of inBatches(windows, TUNING[id].batch)) {
      // The check waits for a second batch, so that it delays neither the first text nor a short clip.
      if (machine && sample && (await readGpuVerdict(machine)) === undefined) {
        await this.tryGpu(id, machine, sample, { ...options, language: options.language ?? habits?.language }, signal);
      }
      const transcribe = async () => {
        const { worker } = this.running ?? (await this.use(id, "wasm", signal));
        return worker.call((remote) => remote.transcribe(batch, options, habits), signal);
      };
      const done = await transcribe().catch(async (error) => {
        if (!machine || this.running?.backend !== "webgpu") throw error;
        await this.leaveGpu(id, machine, signal);
        return transcribe();
      });
      habits = done.habits;
      sample = batch[done.results.findIndex(({ words }) => words.length >= LEAST_TRIAL_WORDS)];
      yield* done.results;
    }
  }

  /** Gives both back ends one window of the user's own speech, and keeps the GPU if it is right and faster. */
  private async tryGpu(
    id: ModelId,
    machine: string,
    window: SpeechWindow,
    options: RecognizeOptions,
    signal: AbortSignal,
  ): Promise<void> {
    const time = async ({ worker }: Running, stop: AbortSignal): Promise<Trial> => {
      const started = performance.now();
      const { results } = await worker.call((remote) => remote.transcribe([window], options), stop);
      return { words: results.flatMap(({ words }) => words), seconds: (performance.now() - started) / 1000 };
    };
    const cpu = await time(await this.use(id, "wasm", signal), signal);
    const stop = AbortSignal.any([
      signal,
      AbortSignal.timeout(Math.ceil((TRIAL_ALLOWANCE_SECONDS + 2 * cpu.seconds) * 1000)),
    ]);
    const better = await this.use(id, "webgpu", stop)
      .then(async (gpu) => {
        // The first run compiles the shaders.
        await time(gpu, stop);
        return isRightAndFaster(await time(gpu, stop), cpu);
      })
      .catch(() => false);
    if (better) await writeGpuVerdict(machine, true);
    else await this.leaveGpu(id, machine, signal);
  }

  private async leaveGpu(id: ModelId, machine: string, signal: AbortSignal): Promise<void> {
    // A cancelled job says nothing about the GPU.
    signal.throwIfAborted();
    await writeGpuVerdict(machine, false);
    await this.use(id, "wasm", signal);
  }

  private async use(id: ModelId, backend: BackendName, signal: AbortSignal): Promise<Running> {
    const { running } = this;
    if (running?.id === id && running.backend === backend && !running.worker.ended) return running;
    this.release();
    const worker = this.start();
    try {
      await worker.call((remote) => remote.load(id, backend, backend === "wasm" ? threadCount() : 1), signal);
    } catch (error) {
      worker.end();
      throw error;
    }
    this.running = { id, backend, worker };
    return this.running;
  }
}
