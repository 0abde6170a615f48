import { expose, type Remote, wrap } from "comlink";

/** The worker crashed or was killed, so a new one may well succeed. */
export class WorkerLostError extends Error {}

/** The worker's side. No event tells of a killed worker, but the browser frees the lock that it holds. */
export function exposeWorker(api: object): void {
  const lifeLock = `scribe:worker:${crypto.randomUUID()}`;
  void navigator.locks.request(lifeLock, () => new Promise(() => postMessage({ lifeLock })));
  expose(api);
}

/** A worker whose calls fail, instead of hanging, when it crashes or is ended. */
export class WorkerHandle<Api> {
  private readonly remote: Remote<Api>;
  private readonly life = new AbortController();

  constructor(private readonly worker: Worker) {
    this.remote = wrap<Api>(worker);
    const lost = (cause: string) => this.end(new WorkerLostError(`A background worker stopped: ${cause}`));
    worker.addEventListener("error", ({ message }) => lost(message));
    worker.addEventListener("message", ({ data }) => {
      if (data?.lifeLock) void navigator.locks.request(data.lifeLock, () => lost("the browser ended it."));
    });
  }

  get ended(): boolean {
    return this.life.signal.aborted;
  }

  /** Work under way cannot be interrupted, so `signal` ends the whole worker. */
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

  end(reason: unknown = new Error("The worker was closed.")): void {
    this.worker.terminate();
    this.life.abort(reason);
  }
}
