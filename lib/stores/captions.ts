import { createStore } from "zustand/vanilla";
import { findCaptionTracks } from "@/lib/captions/notes";
import type { TrackStatus } from "@/lib/captions/status";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { ProjectSession } from "@/lib/project/session";
import type { Transcript } from "@/lib/timeline/projection";
import type { CaptionsWorker } from "./captions.worker";
import { notifyError } from "./view";

/** A check waits for a pause in the editing. */
const SETTLE_MILLISECONDS = 250;

/** How the active scene's caption tracks stand against the speech, kept up to date. */
export function watchCaptions(session: ProjectSession) {
  const store = createStore<{ tracks: TrackStatus[] }>(() => ({ tracks: [] }));
  let worker: WorkerHandle<CaptionsWorker> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let checking = new AbortController();

  async function check(signal: AbortSignal): Promise<TrackStatus[]> {
    const { transcript, words, undetected } = session.state.getState();
    if (!transcript || !words || !transcript.timeline.tracks.some(({ note }) => note?.captions)) return [];
    if (!worker || worker.ended) {
      worker = new WorkerHandle(new Worker(new URL("./captions.worker.ts", import.meta.url), { type: "module" }));
    }
    const { timeline } = transcript;
    const wordsOf = ({ words, missing }: Transcript) => ({
      words,
      missing: missing.filter(({ assetId }) => !undetected.includes(assetId)),
    });
    const translated = findCaptionTracks(timeline).some(({ note }) => note.fromSpeech)
      ? wordsOf(session.transcripts.ofTimeline(words, timeline, true))
      : undefined;
    return worker.call((remote) => remote.checkCaptions(timeline, wordsOf(transcript), translated), signal);
  }

  const stop = session.state.subscribe(({ transcript }, previous) => {
    if (transcript === previous.transcript) return;
    clearTimeout(timer);
    checking.abort();
    checking = new AbortController();
    const signal = AbortSignal.any([checking.signal, session.signal]);
    if (transcript?.timeline.sceneId !== previous.transcript?.timeline.sceneId) store.setState({ tracks: [] });
    timer = setTimeout(() => {
      check(signal).then(
        (tracks) => store.setState({ tracks }),
        (error) => signal.aborted || notifyError(error),
      );
    }, SETTLE_MILLISECONDS);
  });
  session.signal.addEventListener("abort", () => {
    stop();
    worker?.end();
  });
  return store;
}
