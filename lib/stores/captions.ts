import { create } from "zustand";
import type { TrackStatus } from "@/lib/captions/status";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { CaptionsWorker } from "./captions.worker";
import { useTranscript } from "./transcript";
import { notifyError } from "./view";

/** The active scene's caption tracks. It follows the transcript by itself. */
export const useCaptions = create<{ tracks: TrackStatus[] }>(() => ({ tracks: [] }));

/** A check waits for a pause in the editing. */
const SETTLE_MILLISECONDS = 250;

let worker: WorkerHandle<CaptionsWorker> | undefined;

async function check({ timeline, words, missing }: TimelineTranscript, signal: AbortSignal): Promise<TrackStatus[]> {
  if (!timeline.tracks.some(({ note }) => note?.captions)) return [];
  if (!worker || worker.ended) {
    worker = new WorkerHandle(new Worker(new URL("./captions.worker.ts", import.meta.url), { type: "module" }));
  }
  return worker.call((remote) => remote.checkCaptions({ timeline, words, missing }), signal);
}

let timer: ReturnType<typeof setTimeout> | undefined;
let checking = new AbortController();

useTranscript.subscribe(({ transcript }, previous) => {
  if (transcript === previous.transcript) return;
  clearTimeout(timer);
  checking.abort();
  checking = new AbortController();
  const { signal } = checking;
  if (transcript?.timeline.sceneId !== previous.transcript?.timeline.sceneId) useCaptions.setState({ tracks: [] });
  if (!transcript) return;
  timer = setTimeout(() => {
    check(transcript, signal).then(
      (tracks) => useCaptions.setState({ tracks }),
      (error) => signal.aborted || notifyError(error),
    );
  }, SETTLE_MILLISECONDS);
});
