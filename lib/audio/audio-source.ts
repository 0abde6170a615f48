import { WorkerHandle } from "@/lib/messaging/worker-handle";
import type { WindowSelection } from "./select-windows";
import type { AudioInfo, MeasuredWindow, ReadReport, WindowReader } from "./window-reader";

/** A recogniser takes several windows at once by itself. Decoding more would only delay the first text. */
const WINDOWS_AHEAD = 1;

export interface AudioSource extends AudioInfo {
  /** Starts decoding at once. `report` is filled in by the time the windows end. */
  read(selection: WindowSelection): { windows: AsyncIterable<MeasuredWindow>; report: ReadReport };
}

/** Opens a file in a worker of its own, which lives until the signal aborts. */
export async function openAudioSource(file: File, signal: AbortSignal): Promise<AudioSource> {
  const worker = new WorkerHandle<WindowReader>(
    new Worker(new URL("./audio.worker.ts", import.meta.url), { type: "module" }),
  );
  signal.addEventListener("abort", () => worker.end(signal.reason));
  return {
    ...(await worker.call((reader) => reader.open(file), signal)),
    read(selection) {
      const report: ReadReport = { damage: [] };
      const windows = new ReadableStream<MeasuredWindow>(
        {
          start: () => worker.call((reader) => reader.select(selection), signal),
          async pull(controller) {
            const next = await worker.call<IteratorResult<MeasuredWindow, ReadReport>>(
              (reader) => reader.next(),
              signal,
            );
            if (!next.done) return controller.enqueue(next.value);
            Object.assign(report, next.value);
            controller.close();
          },
        },
        { highWaterMark: WINDOWS_AHEAD },
      );
      return { windows, report };
    },
  };
}
