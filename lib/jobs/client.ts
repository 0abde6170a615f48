import { browser } from "wxt/browser";
import {
  HOST_LOCK,
  type JobEnd,
  type JobProgress,
  jobCommands,
  jobUpdates,
  type Order,
} from "@/lib/messaging/job-protocol";
import { Failure } from "@/lib/results/failure";
import { CANCELLED } from "@/lib/results/result";

/** How often a job may lose its offscreen document before we stop opening another. */
const MAX_ATTEMPTS = 3;
const REPEAT_MS = 1000;
const HOST_POLL_MS = 25;
const HOST_START_MS = 30_000;

export type RunJob = typeof runJob;

/**
 * The pages' side of the job queue, which lives in the offscreen document. The signal cancels the job, but closing the
 * calling page does not.
 */
export async function runJob(order: Order, signal: AbortSignal, onProgress: (progress: JobProgress) => void) {
  // Every caller that waits for the job shares this lock, so one's Cancel can leave the job to the others.
  const waiting = `scribe:waiting:${order.id}`;
  const end = await navigator.locks.request(waiting, { mode: "shared" }, async () => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      await openHost();
      const end = await handOver(order, signal, onProgress);
      if (end) return end;
    }
    throw new Failure(
      "engine-failed",
      "Transcription keeps stopping, perhaps for lack of memory. Try again, or choose a smaller model.",
    );
  });
  if (signal.aborted && !(await isHeld(waiting))) jobCommands.post({ type: "cancel", id: order.id });
  signal.throwIfAborted();
  if (end.stage === "failed")
    throw new Failure(end.failure.code, end.failure.text, end.failure.remedy, end.failure.data);
}

/** Resolves to undefined when the offscreen document ends before the job does. */
function handOver(order: Order, signal: AbortSignal, onProgress: (progress: JobProgress) => void) {
  const settled = new AbortController();
  const post = () => jobCommands.post({ type: "start", order });
  // Nothing tells when a new document's listener is connected, so the order is repeated until it is answered.
  const repeat = setInterval(post, REPEAT_MS);
  return new Promise<JobEnd | undefined>((resolve) => {
    if (signal.aborted) return resolve({ stage: "failed", failure: CANCELLED });
    signal.addEventListener("abort", () => resolve({ stage: "failed", failure: CANCELLED }), settled);
    jobUpdates.listen(({ id, state }) => {
      if (id !== order.id) return;
      clearInterval(repeat);
      if ("fraction" in state) onProgress(state);
      else resolve(state);
    }, settled.signal);
    navigator.locks
      .request(HOST_LOCK, { mode: "shared", signal: settled.signal }, () => resolve(undefined))
      .catch(() => {});
    post();
  }).finally(() => {
    clearInterval(repeat);
    settled.abort();
  });
}

/** There can be only one offscreen document, so pages take turns to open it. */
function openHost(): Promise<void> {
  return navigator.locks.request("scribe:opening-host", async () => {
    if (await isHeld(HOST_LOCK, "exclusive")) return;
    // One that has crashed, or is closing for being idle, is still in the way.
    await browser.offscreen.closeDocument().catch(() => {});
    await browser.offscreen.createDocument({
      url: "/offscreen.html",
      reasons: ["WORKERS"],
      justification: "Transcribes audio in workers, also while the side panel is closed.",
    });
    const deadline = Date.now() + HOST_START_MS;
    while (!(await isHeld(HOST_LOCK, "exclusive"))) {
      if (Date.now() > deadline) throw new Error("The transcription engine did not start. Try again.");
      await new Promise((resolve) => setTimeout(resolve, HOST_POLL_MS));
    }
  });
}

async function isHeld(name: string, mode: LockMode = "shared"): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some((lock) => lock.name === name && lock.mode === mode);
}
