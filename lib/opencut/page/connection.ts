import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { mixDown } from "../export/mix-down";
import type { PageMessage } from "../page-messages";
import { acceptPorts } from "../ports";
import { type Calls, type Cancellation, CHANNEL, type PagePacket, type Progress, type Request } from "../protocol";
import { applyPlan } from "./apply";
import { type OpenProject, requireProject } from "./open-project";
import { play, seek } from "./playback";
import { prepareToRead, readContext, readTimeline } from "./read";
import { nextTurn } from "./turns";
import { watchEditor } from "./watch";

async function getTimeline({ project }: OpenProject): Promise<TimelineSnapshot> {
  await nextTurn();
  await prepareToRead(requireProject(project.metadata.id));
  return readTimeline(requireProject(project.metadata.id));
}

const HANDLERS: {
  [Method in keyof Calls]: (open: OpenProject, argument: Calls[Method], progress: Progress) => unknown;
} = {
  getContext: readContext,
  getTimeline,
  getAssetFile({ core }, assetId) {
    const asset = core.media.getAssets().find(({ id }) => id === assetId);
    if (!asset) throw new Error("That file is no longer in the project.");
    return asset.file;
  },
  async apply(open, plan) {
    await applyPlan(plan);
    return getTimeline(open);
  },
  mixDown,
  seek,
  play,
  pause: ({ core }) => core.playback.pause(),
  undo: ({ core }) => core.command.undo(),
  redo: ({ core }) => core.command.redo(),
};

function serve(port: MessagePort, signal: AbortSignal): void {
  const hungUp = new AbortController();
  const running = new Map<number, AbortController>();
  const send = (message: PageMessage, file?: File) =>
    port.postMessage({ json: JSON.stringify(message), file } satisfies PagePacket);

  async function answer<Method extends keyof Calls>({ id, projectId, method, argument }: Request<Method>) {
    const cancel = new AbortController();
    const onProgress = (fraction: number) => send({ type: "progress", id, fraction });
    running.set(id, cancel);
    try {
      const value = await HANDLERS[method](requireProject(projectId), argument, { signal: cancel.signal, onProgress });
      if (value instanceof File) send({ type: "reply", id }, value);
      else send({ type: "reply", id, value });
    } catch (error) {
      send({ type: "reply", id, error: error instanceof Error ? error.message : String(error) });
    }
    running.delete(id);
  }

  port.onmessage = ({ data }: MessageEvent<Request | Cancellation | null>) => {
    if (!data) hungUp.abort();
    else if ("cancel" in data) running.get(data.cancel)?.abort();
    else void answer(data);
  };
  watchEditor(send, AbortSignal.any([signal, hungUp.signal]));
}

/** Serves each connection that the relay hands over. Until one comes, the page is left alone. */
export function acceptConnections(signal: AbortSignal): void {
  acceptPorts(CHANNEL, (port) => serve(port, signal), signal);
}
