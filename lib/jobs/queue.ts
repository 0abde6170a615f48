import type { JobEnd, JobOrder, JobProgress, Order } from "@/lib/messaging/job-protocol";
import { WorkerLostError } from "@/lib/messaging/worker-handle";
import { toFailed } from "@/lib/results/failure";
import { CANCELLED, failed } from "@/lib/results/result";
import type { Listeners } from "@/lib/speech/speakers/listeners";
import { readRun } from "@/lib/storage/runs";
import { totalLength } from "@/lib/transcript/ranges";
import { workOnSpeakers } from "./speakers";
import { type JobTools, workOn } from "./work";

/** Attempts in a row that may fail without storing a window. */
const MAX_FRUITLESS_ATTEMPTS = 3;

interface Job {
  order: Order;
  progress: JobProgress;
  cancel: AbortController;
  /** How many seconds were stored at the last failure, and how often it has failed there. */
  failures?: { seconds: number; count: number };
}

export interface QueueEvents {
  onUpdate(id: string, state: JobProgress | JobEnd): void;
  onBusy(busy: boolean): void;
}

/** Runs one job at a time, in the order asked. */
export class JobQueue {
  /** By id. A map keeps the order of insertion, so this is the queue, and its first entry is the one at work. */
  private readonly jobs = new Map<string, Job>();
  private working = false;

  constructor(
    private readonly tools: JobTools & { listeners: Listeners },
    private readonly events: QueueEvents,
  ) {}

  start(order: Order): void {
    const job = this.jobs.get(order.id) ?? {
      order,
      progress: { stage: "queued", fraction: 0, text: "" },
      cancel: new AbortController(),
    };
    if ("runId" in job.order && "runId" in order)
      job.order.agreed = [...new Set([...job.order.agreed, ...order.agreed])];
    this.jobs.set(order.id, job);
    this.report(job, {});
    if (!this.working) void this.work();
  }

  cancel(id: string): void {
    const job = this.jobs.get(id);
    if (job) this.end(job, { stage: "failed", failure: CANCELLED });
  }

  private async work(): Promise<void> {
    this.working = true;
    this.events.onBusy(true);
    // Iterating a map also visits what is added meanwhile.
    for (const job of this.jobs.values()) {
      let end: JobEnd | "again" | "later" = "again";
      while (end === "again") end = await this.attempt(job);
      if (job.cancel.signal.aborted) continue;
      if (end !== "later") this.end(job, end);
      else {
        // Part of them may hold no sound and so still be missing, which must not put it first again.
        (job.order as JobOrder).first = [];
        this.jobs.delete(job.order.id);
        this.jobs.set(job.order.id, job);
        this.report(job, { stage: "queued", secondsLeft: undefined });
      }
    }
    this.working = false;
    this.events.onBusy(false);
  }

  private async attempt(job: Job): Promise<JobEnd | "again" | "later"> {
    const attempt = new AbortController();
    try {
      const signal = AbortSignal.any([job.cancel.signal, attempt.signal]);
      const report = (update: Partial<JobProgress>) => this.report(job, update);
      if ("runId" in job.order)
        return (await workOn(job.order, this.tools, report, signal)) ? { stage: "done" } : "later";
      await workOnSpeakers(job.order, this.tools, report, signal);
      return { stage: "done" };
    } catch (error) {
      return await this.afterFault(job, error);
    } finally {
      attempt.abort();
    }
  }

  private async afterFault(job: Job, error: unknown): Promise<JobEnd | "again"> {
    if (job.cancel.signal.aborted) return { stage: "failed", failure: CANCELLED };
    const failure = toFailed(error);
    if (failure.code === "storage-full") {
      const text = "The disk is full. Free some space and ask again: the work so far is kept.";
      return { stage: "failed", failure: { ...failure, text } };
    }
    if (!("runId" in job.order)) return { stage: "failed", failure };
    // Faults of the file, the server or the stored data come with their own advice, and would only happen again.
    const atWork = job.progress.stage === "loading" || job.progress.stage === "transcribing";
    const isUnexplained = failure.code === "unexpected" || failure.code === "cancelled";
    if (!(error instanceof WorkerLostError) && !(atWork && isUnexplained)) return { stage: "failed", failure };

    // One failed run poisons the runtime for every later one.
    this.tools.recognizers.release();
    const seconds = await readRun(job.order.runId).then(
      ({ covered }) => totalLength(covered),
      () => 0,
    );
    job.failures = { seconds, count: job.failures?.seconds === seconds ? job.failures.count + 1 : 1 };
    if (job.failures.count < MAX_FRUITLESS_ATTEMPTS) return "again";
    const text =
      `Transcription keeps failing (${failure.text}). Free some memory and disk space and ask again, or choose a ` +
      "smaller model. The work so far is kept.";
    return { stage: "failed", failure: failed("engine-failed", text, "settings") };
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
