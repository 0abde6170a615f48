import { openAudioSource } from "@/lib/audio/audio-source";
import { HOST_LOCK, jobCommands, jobUpdates } from "@/lib/messaging/job-protocol";
import { createListeners } from "@/lib/speech/speakers/listeners";
import { JobQueue } from "./queue";
import { createRecognizers } from "./recognizers";

/** Long enough to keep the model loaded between the requests of one sitting. */
const IDLE_MS = 3 * 60_000;

/** Takes jobs from the pages, and resolves once there have been none for some minutes. */
export function hostJobs(): Promise<void> {
  return new Promise((resolve) => {
    const idle = new AbortController();
    const recognizers = createRecognizers();
    const listeners = createListeners();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onBusy = (busy: boolean) => {
      clearTimeout(timer);
      if (!busy) timer = setTimeout(() => idle.abort(), IDLE_MS);
    };
    const queue = new JobQueue(
      { openAudio: openAudioSource, recognizers, listeners },
      { onBusy, onUpdate: (id, state) => jobUpdates.post({ id, state }) },
    );

    jobCommands.listen((command) => {
      if (command.type === "start") queue.start(command.order);
      else queue.cancel(command.id);
    }, idle.signal);
    idle.signal.addEventListener("abort", () => {
      recognizers.release();
      listeners.release();
      resolve();
    });
    onBusy(false);
    // Held until the document closes. A job that was posted too late is then posted again to a new one.
    void navigator.locks.request(HOST_LOCK, () => new Promise(() => {}));
  });
}
