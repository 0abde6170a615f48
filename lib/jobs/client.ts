import { browser } from "wxt/browser";
import {
  HOST_LOCK,
  type JobEnd,
  type JobOrder,
  type JobProgress,
  jobCommands,
  jobUpdates,
} from "@/lib/messaging/job-protocol";
import type { ModelId } from "@/lib/models/catalogue";
import { changes } from "@/lib/storage/changes";
import { readRun, readTranscript, startRun } from "@/lib/storage/transcripts";
import { prepareOrder } from "./order";
import { ModelNeededError, NoSoundError, type Transcriber } from "./transcriber";

/** How often a job may lose its offscreen document before we stop opening another. */
const MAX_ATTEMPTS = 3;
const REPEAT_MS = 1000;
const HOST_POLL_MS = 25;
const HOST_START_MS = 30_000;

/** The pages' side of the job queue, which lives in the offscreen document. */
export const transcriber: Transcriber = {
  async transcribe(request, { signal = new AbortController().signal, onProgress = () => {} } = {}) {
    const order = await prepareOrder(request);
    const stored = await readRun(order.id);
    if (stored?.complete) await startRun(stored);
    else await runJob(order, signal, onProgress);
    const transcript = await readTranscript(order.source);
    if (!transcript) throw new Error(`The transcript of ${order.assetName} was deleted while it was being made.`);
    return transcript;
  },
  read: readTranscript,
  subscribe(listener, signal) {
    changes.listen((change) => {
      if (change.type === "transcript") listener(change.source);
      else if (change.type === "everything") listener();
    }, signal);
  },
};

async function runJob(order: JobOrder, signal: AbortSignal, onProgress: (progress: JobProgress) => void) {
  // Every caller that waits for the job shares this lock, so one's Cancel can leave the job to the others.
  const waiting = `scribe:waiting:${order.id}`;
  const end = await navigator.locks.request(waiting, { mode: "shared" }, async () => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      await openHost();
      const end = await handOver(order, signal, onProgress);
      if (end) return end;
    }
    throw new Error("Transcription keeps stopping, perhaps for lack of memory. Try again, or choose a smaller model.");
  });
  if (signal.aborted && !(await isHeld(waiting))) jobCommands.post({ type: "cancel", id: order.id });
  signal.throwIfAborted();
  if (end.stage === "cancelled") throw new DOMException("The transcription was cancelled.", "AbortError");
  if (end.stage === "needs-model") throw new ModelNeededError(order.recipe.model as ModelId);
  if (end.stage === "no-sound")
    throw new NoSoundError(`“${order.assetName}” has no sound, so there is nothing to transcribe.`);
  if (end.stage === "failed") throw new Error(end.error);
}

/** Resolves to undefined when the offscreen document ends before the job does. */
function handOver(order: JobOrder, signal: AbortSignal, onProgress: (progress: JobProgress) => void) {
  const settled = new AbortController();
  const post = () => jobCommands.post({ type: "start", order });
  // Nothing tells when a new document's listener is connected, so the order is repeated until it is answered.
  const repeat = setInterval(post, REPEAT_MS);
  return new Promise<JobEnd | undefined>((resolve) => {
    if (signal.aborted) return resolve({ stage: "cancelled" });
    signal.addEventListener("abort", () => resolve({ stage: "cancelled" }), settled);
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
