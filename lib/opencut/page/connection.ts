import { EditorError } from "../editor-error";
import { mixDown } from "../export/mix-down";
import type { PageMessage } from "../page-messages";
import { acceptPorts } from "../ports";
import {
  type Calls,
  type Cancellation,
  CHANNEL,
  MAX_NAME_LENGTH,
  type PagePacket,
  type Reporter,
  type Request,
} from "../protocol";
import { applyPlan, stepHistory } from "./apply";
import { type OpenProject, requireProject } from "./open-project";
import { play, seek } from "./playback";
import { prepareToRead, readContext } from "./read";
import { watchEditor } from "./watch";

const HANDLERS: {
  [Method in keyof Calls]: (open: OpenProject, argument: Calls[Method], reporter: Reporter) => unknown;
} = {
  getContext: readContext,
  async reportTimeline(open) {
    await prepareToRead(open).catch(() => {});
    requireProject(open.project.metadata.id);
  },
  getAssetFile({ core }, assetId) {
    const asset = core.media.getAssets().find(({ id }) => id === assetId);
    if (!asset) throw new EditorError("missing-file", "That file is no longer in the project.");
    return asset.file;
  },
  apply: (_, plan, reporter) => applyPlan(plan, reporter),
  mixDown,
  seek,
  play,
  pause: ({ core }) => core.playback.pause(),
  undo: ({ project }, _, reporter) => stepHistory(project.metadata.id, "undo", reporter),
  redo: ({ project }, _, reporter) => stepHistory(project.metadata.id, "redo", reporter),
};

function serve(port: MessagePort, eventType: string, signal: AbortSignal): void {
  const hungUp = new AbortController();
  const running = new Map<number, AbortController>();
  const send = (message: PageMessage, file?: File) =>
    document.dispatchEvent(new CustomEvent<PagePacket>(eventType, { detail: { json: JSON.stringify(message), file } }));
  const reportChanges = watchEditor(send, AbortSignal.any([signal, hungUp.signal]));

  /** The panel learns of every change before it hears from a call, so no answer has to carry a timeline. */
  function sendAfterChanges(message: PageMessage, file?: File): void {
    reportChanges();
    send(message, file);
  }

  async function answer<Method extends keyof Calls>({ id, projectId, method, argument }: Request<Method>) {
    const cancel = new AbortController();
    running.set(id, cancel);
    try {
      const value = await HANDLERS[method](requireProject(projectId), argument, {
        signal: cancel.signal,
        onProgress: (fraction) => send({ type: "progress", id, fraction }),
        onShown: () => sendAfterChanges({ type: "shown", id }),
      });
      if (value instanceof File) sendAfterChanges({ type: "reply", id }, value);
      else sendAfterChanges({ type: "reply", id, value });
    } catch (error) {
      const { code, message } = EditorError.from(error);
      sendAfterChanges({ type: "reply", id, error: { code, message: message.slice(0, MAX_NAME_LENGTH) } });
    }
    running.delete(id);
  }

  port.onmessage = ({ data }: MessageEvent<Request | Cancellation | null>) => {
    if (!data) hungUp.abort();
    else if ("cancel" in data) running.get(data.cancel)?.abort();
    else void answer(data);
  };
}

/** Serves each connection that the relay hands over. Until one comes, the page is left alone. */
export function acceptConnections(signal: AbortSignal): void {
  const accept = (port: MessagePort) => {
    port.onmessage = ({ data: eventType }: MessageEvent<string>) => serve(port, eventType, signal);
  };
  acceptPorts(CHANNEL, accept, signal);
}
