import type { JobEnd, JobOrder, JobProgress } from "@/lib/messaging/job-protocol";
import { WorkerLostError } from "@/lib/messaging/worker-handle";
import { readRun, readWindows } from "@/lib/storage/transcripts";
import { ModelNeededError } from "./transcriber";
import { type JobTools, runTurn } from "./turn";

/** Turns in a row that may fail without storing a window. */
const MAX_FRUITLESS_TURNS = 3;

/** Faults of the file, the server or the stored data. They come with their own advice, and would only happen again. */
const EXPLAINED_FAULTS = ["MediaError", "ServerError", "NotFoundError"];

interface Job {
  order: JobOrder;
  progress: JobProgress;
  cancel: AbortController;
  /** How many windows were stored at the last failure, and how often it has failed there. */
  failures?: { windows: number; count: number };
}

export interface QueueEvents {
  onUpdate(id: string, state: JobProgress | JobEnd): void;
  onBusy(busy: boolean): void;
}

/** Runs one job at a time, in the order asked. */
export class JobQueue {
  /** By id. A map keeps the order of insertion, so this is the queue, and its first entry has the turn. */
  private readonly jobs = new Map<string, Job>();
  private working = false;

  constructor(
    private readonly tools: JobTools,
    private readonly events: QueueEvents,
  ) {}

  start(order: JobOrder): void {
    const job = this.jobs.get(order.id) ?? {
      order,
      progress: { stage: "queued", fraction: 0, text: "" },
      cancel: new AbortController(),
    };
    job.order.allowDownload ||= order.allowDownload;
    this.jobs.set(order.id, job);
    this.report(job, {});
    if (!this.working) void this.work();
  }

  cancel(id: string): void {
    const job = this.jobs.get(id);
    if (job) this.end(job, { stage: "cancelled" });
  }

  private async work(): Promise<void> {
    this.working = true;
    this.events.onBusy(true);
    // Iterating a map also visits what is added meanwhile.
    for (const job of this.jobs.values()) {
      let end: JobEnd | "again" | "later" = "again";
      while (end === "again") end = await this.takeTurn(job);
      if (job.cancel.signal.aborted) continue;
      if (end !== "later") this.end(job, end);
      else {
        // Part of them may hold no sound and so still be missing, which must not earn another turn.
        job.order.first = [];
        this.jobs.delete(job.order.id);
        this.jobs.set(job.order.id, job);
        this.report(job, { stage: "queued", secondsLeft: undefined });
      }
    }
    this.working = false;
    this.events.onBusy(false);
  }

  private async takeTurn(job: Job): Promise<JobEnd | "again" | "later"> {
    const turn = new AbortController();
    try {
      if ((await readRun(job.order.id))?.complete) return { stage: "done" };
      const signal = AbortSignal.any([job.cancel.signal, turn.signal]);
      return (await runTurn(job.order, this.tools, (update) => this.report(job, update), signal))
        ? { stage: "done" }
        : "later";
    } catch (error) {
      // The runtime also throws bare numbers.
      return await this.afterFault(job, error instanceof Error ? error : new Error(String(error)));
    } finally {
      turn.abort();
    }
  }

  private async afterFault(job: Job, error: Error): Promise<JobEnd | "again"> {
    const failed = (message: string) => ({ stage: "failed", error: message }) as const;
    if (job.cancel.signal.aborted) return { stage: "cancelled" };
    if (error instanceof ModelNeededError) return { stage: "needs-model" };
    if (error.name === "NoAudioTrackError") return { stage: "no-sound" };
    if (error.name === "QuotaExceededError") {
      return failed("The disk is full. Free some space and ask again: the work so far is kept.");
    }
    const atWork = job.progress.stage === "loading" || job.progress.stage === "transcribing";
    const isEngineFault = error instanceof WorkerLostError || (atWork && !EXPLAINED_FAULTS.includes(error.name));
    if (!isEngineFault) return failed(error.message);

    // One failed run poisons the runtime for every later one.
    this.tools.recognizers.release();
    const windows = (await readWindows(job.order.id).catch(() => [])).length;
    job.failures = { windows, count: job.failures?.windows === windows ? job.failures.count + 1 : 1 };
    if (job.failures.count < MAX_FRUITLESS_TURNS) return "again";
    return failed(
      `Transcription keeps failing (${error.message}). Free some memory and disk space and ask again, or choose a ` +
        "smaller model. The work so far is kept.",
    );
  }

  private report(job: Job, update: Partial<JobProgress>): void {
    if (job.cancel.signal.aborted) return;
    job.progress = { ...job.progress, ...update };
    this.events.onUpdate(job.order.id, job.progress);
  }

  private end(job: Job, end: JobEnd): void {
    this.jobs.delete(job.order.id);
    job.cancel.abort();
    this.events.onUpdate(job.order.id, end);
  }
}
