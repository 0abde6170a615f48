import { type Remote, wrap } from "comlink";

/** A worker whose calls fail, instead of hanging, when it crashes or is ended. */
export class WorkerHandle<Api> {
  private readonly remote: Remote<Api>;
  private readonly life = new AbortController();

  constructor(private readonly worker: Worker) {
    this.remote = wrap<Api>(worker);
    worker.addEventListener("error", ({ message }) => this.end(new Error(`The Whisper worker failed: ${message}`)));
  }

  get ended(): boolean {
    return this.life.signal.aborted;
  }

  /** A running graph cannot be interrupted, so `signal` ends the whole worker. */
  call<Result>(use: (remote: Remote<Api>) => Promise<Result>, signal: AbortSignal): Promise<Result> {
    const stop = AbortSignal.any([signal, this.life.signal]);
    return new Promise((resolve, reject) => {
      const onStop = () => {
        this.end(stop.reason);
        reject(stop.reason);
      };
      if (stop.aborted) return onStop();
      stop.addEventListener("abort", onStop);
      use(this.remote)
        .then(resolve, reject)
        .finally(() => stop.removeEventListener("abort", onStop));
    });
  }

  end(reason: unknown = new Error("The Whisper worker was closed.")): void {
    this.worker.terminate();
    this.life.abort(reason);
  }
}
