import type { SpeechWindow } from "@/lib/audio/speech-window";
import { discard } from "@/lib/inference/discard";
import type { BackendName } from "@/lib/inference/operators";
import { threadCount } from "@/lib/inference/threads";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { ModelChoice } from "@/lib/models/catalogue";
import { readGpuVerdict, writeGpuVerdict } from "@/lib/models/model-store";
import { findGpu, isRightAndFaster, LEAST_TRIAL_WORDS, type Trial } from "./gpu-check";
import type { RecognizeOptions, Recognizer, WindowResult } from "./recognizer";
import type { SpeechWorker } from "./speech.worker";
import { inOrder, type WindowHistory } from "./window-order";
import { windowsAtOnce } from "./windows-at-once";

export interface LoadedModel extends Recognizer {
  /** It can change during a job. */
  readonly backend: BackendName;
}

type Handle = Pick<WorkerHandle<SpeechWorker>, "call" | "end" | "ended">;

interface Running {
  id: ModelChoice;
  backend: BackendName;
  worker: Handle;
}

/** Loading a model on the GPU and compiling its shaders may take this much longer than the CPU's window did. */
const TRIAL_ALLOWANCE_SECONDS = 45;

/** Raise it when either back end changes enough to overturn the verdicts that are stored. */
const TRIAL_VERSION = 2;

const startWorker = (): Handle =>
  new WorkerHandle<SpeechWorker>(new Worker(new URL("./speech.worker.ts", import.meta.url), { type: "module" }));

/** Keeps one model loaded in a worker, on the back end that is best on this machine. */
export class SpeechEngine {
  private running?: Running;

  constructor(private readonly start = startWorker) {}

  /** Returns at once when that model is loaded already. */
  async load(
    id: ModelChoice,
    { backend, signal }: { backend: "auto" | "wasm"; signal: AbortSignal },
  ): Promise<LoadedModel> {
    const gpu = backend === "auto" ? await findGpu() : undefined;
    // Another driver, browser or engine may mend what failed, or break what worked.
    const machine = gpu && [id, gpu, navigator.userAgent, TRIAL_VERSION].join("|");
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

  /** The language most spoken in these samples of a recording, if anyone speaks. It needs the `LISTENER` model. */
  async findLanguage(windows: SpeechWindow[], signal: AbortSignal): Promise<string | undefined> {
    const { worker } = await this.use("auto", "wasm", signal);
    return worker.call((remote) => remote.findLanguage(windows), signal);
  }

  /** Frees the model's memory, which only ending its worker does. */
  release(): void {
    this.running?.worker.end();
    this.running = undefined;
  }

  private async *recognize(
    id: ModelChoice,
    machine: string | undefined,
    windows: AsyncIterable<SpeechWindow>,
    options: RecognizeOptions,
    signal: AbortSignal,
  ): AsyncGenerator<WindowResult> {
    /** The last change of worker. Windows that are under way together all wait for it, and make it only once. */
    let ready: Promise<unknown> = Promise.resolve();
    let sample: SpeechWindow | undefined;
    let untried = machine !== undefined && (await readGpuVerdict(machine)) === undefined;
    const underWay = new Set<Promise<unknown>>();

    const transcribe = async (window: SpeechWindow, history: WindowHistory) => {
      const attempt = async () => {
        const running = this.running as Running;
        try {
          return await running.worker.call((remote) => remote.transcribe(window, options, history), signal);
        } catch (error) {
          if (!machine || running.backend !== "webgpu") throw error;
          if (this.running === running) ready = this.leaveGpu(id, machine, signal);
          return undefined;
        }
      };
      // The check waits for a second window, so that it delays neither the first text nor a short clip.
      if (machine && sample && untried) {
        untried = false;
        const trial = [id, machine, sample, { ...options, language: history.language }, signal] as const;
        ready = Promise.allSettled(underWay).then(() => this.tryGpu(...trial));
      }
      for (;;) {
        await ready;
        const call = attempt();
        underWay.add(call);
        const answer = await call.finally(() => underWay.delete(call));
        if (!answer) continue;
        if (untried && answer.words.length >= LEAST_TRIAL_WORDS) sample = window;
        else discard(window.samples);
        return answer;
      }
    };
    await this.use(id, this.running?.backend ?? "wasm", signal);
    yield* inOrder(windows, options, windowsAtOnce(id), transcribe);
  }

  /** Gives both back ends one window of the user's own speech, and keeps the GPU if it is right and faster. */
  private async tryGpu(
    id: ModelChoice,
    machine: string,
    window: SpeechWindow,
    options: RecognizeOptions,
    signal: AbortSignal,
  ): Promise<void> {
    const time = async ({ worker }: Running, stop: AbortSignal): Promise<Trial> => {
      const started = performance.now();
      const history = { language: options.language, hesitations: [] };
      const { words } = await worker.call((remote) => remote.transcribe(window, options, history), stop);
      return { words, seconds: (performance.now() - started) / 1000 };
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

  private async leaveGpu(id: ModelChoice, machine: string, signal: AbortSignal): Promise<void> {
    // A cancelled job says nothing about the GPU.
    signal.throwIfAborted();
    this.release();
    await writeGpuVerdict(machine, false);
    await this.use(id, "wasm", signal);
  }

  private async use(id: ModelChoice, backend: BackendName, signal: AbortSignal): Promise<Running> {
    const { running } = this;
    if (running?.id === id && running.backend === backend && !running.worker.ended) return running;
    this.release();
    const worker = this.start();
    try {
      await worker.call((remote) => remote.load(id, backend, threadCount()), signal);
    } catch (error) {
      worker.end();
      throw error;
    }
    this.running = { id, backend, worker };
    return this.running;
  }
}
