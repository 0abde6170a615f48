import { type Browser, browser } from "wxt/browser";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { EditorEvent, ProjectContext } from "./editor";
import { EditorError, projectClosed, saveUnconfirmed } from "./editor-error";
import { checkFromPage, type PageMessage, parsePageMessage, timelineSchema } from "./page-messages";
import {
  type Calls,
  type Cancellation,
  CHANNEL,
  MAX_MESSAGE_LENGTH,
  type RelayPacket,
  type Reporter,
  type Request,
} from "./protocol";

type LinkState =
  | { status: "editor"; context: ProjectContext }
  | { status: "unsupported"; reason: string }
  /** "unreachable": no content script answers in that tab. */
  | { status: "loading" | "no-project" | "not-editor" | "unreachable" };

export type ProjectKey = Pick<ProjectContext, "origin" | "projectId">;

interface PendingCall {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  method: keyof Calls;
  reporter: Partial<Reporter>;
}

const WRITES: (keyof Calls)[] = ["apply", "mixDown", "undo", "redo"];

const UNSUPPORTED = "This page is not a version of OpenCut that Scribe knows. Scribe works with OpenCut classic.";
const UNREADABLE = "Scribe cannot read the timeline of this version of OpenCut. It can still transcribe the files.";
const LOADING_PATIENCE_MS = 20_000;

/** A listener's fault must not read as the page's. */
function callSafely(listener: () => void): void {
  try {
    listener();
  } catch (error) {
    reportError(error);
  }
}

/** The connection to one tab's content scripts. It outlives reloads, and checks all that the page sends. */
export class TabLink {
  state: LinkState = { status: "loading" };
  /** The last event of each type, for a subscriber that comes late. */
  readonly latest = new Map<EditorEvent["type"], EditorEvent>();
  /** Why `latest` has no timeline. */
  private timelineError?: EditorError;
  private port?: Browser.runtime.Port;
  private lastId = 0;
  private readonly pending = new Map<number, PendingCall>();
  private readonly listeners = new Set<(event?: EditorEvent) => void>();

  constructor(readonly tabId: number) {
    browser.tabs.onUpdated.addListener((id) => id === tabId && this.connect());
    this.connect();
  }

  /** Calls back with each of the editor's events, and with none when only the state has changed. */
  listen(listener: (event?: EditorEvent) => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  shows({ origin, projectId }: ProjectKey): boolean {
    const { state } = this;
    return state.status === "editor" && state.context.origin === origin && state.context.projectId === projectId;
  }

  /** The timeline that the page reported last. */
  timelineOf(project: ProjectKey): TimelineSnapshot {
    if (!this.shows(project)) throw projectClosed();
    const event = this.latest.get("timeline");
    if (event?.type === "timeline") return event.timeline;
    throw this.timelineError ?? new EditorError("unsupported", UNSUPPORTED);
  }

  async call<Method extends keyof Calls>(
    project: ProjectKey,
    method: Method,
    argument: Calls[Method],
    reporter: Partial<Reporter> = {},
  ): Promise<unknown> {
    await this.loaded();
    const { port } = this;
    if (!port || !this.shows(project)) throw projectClosed();
    const request: Request<Method> = { id: ++this.lastId, projectId: project.projectId, method, argument };
    reporter.signal?.throwIfAborted();
    reporter.signal?.addEventListener("abort", () => {
      if (this.pending.has(request.id)) port.postMessage({ cancel: request.id } satisfies Cancellation);
    });
    return new Promise((resolve, reject) => {
      this.pending.set(request.id, { resolve, reject, method, reporter });
      port.postMessage(request);
    }).finally(() => this.pending.delete(request.id));
  }

  /** Does nothing while connected. */
  connect(): void {
    if (this.port) return;
    const port = browser.tabs.connect(this.tabId, { name: CHANNEL, frameId: 0 });
    let answered = false;
    this.port = port;
    port.onMessage.addListener((packet: RelayPacket) => {
      answered = true;
      try {
        this.receive(parsePageMessage(packet.json), packet);
      } catch (error) {
        const reason = EditorError.from(error).message;
        for (const call of this.pending.values()) call.reject(new EditorError("unsupported", reason));
        this.setState({ status: "unsupported", reason });
      }
    });
    port.onDisconnect.addListener(async () => {
      // Reading it tells Chrome that a tab without our scripts is expected.
      void browser.runtime.lastError;
      this.port = undefined;
      const closed = new EditorError("closed", "The editor's tab was closed or reloaded.");
      for (const call of this.pending.values()) call.reject(WRITES.includes(call.method) ? saveUnconfirmed() : closed);
      if (answered) {
        this.setState({ status: "loading" });
        return this.connect();
      }
      const tab = await browser.tabs.get(this.tabId).catch(() => undefined);
      if (!this.port) this.setState({ status: tab?.status === "loading" ? "loading" : "unreachable" });
    });
  }

  private receive(message: PageMessage, { origin, file }: RelayPacket): void {
    if (message.type === "reply") {
      const call = this.pending.get(message.id);
      const { error } = message;
      if (!error) call?.resolve(file ?? message.value);
      else if (error.code === "failed" && call?.reporter.signal?.aborted) call.reject(call.reporter.signal.reason);
      else call?.reject(new EditorError(error.code, error.message));
    } else if (message.type === "shown") {
      callSafely(() => this.pending.get(message.id)?.reporter.onShown?.());
    } else if (message.type === "progress") {
      callSafely(() => this.pending.get(message.id)?.reporter.onProgress?.(message.fraction));
    } else if (message.type === "absent") {
      const { reason } = message;
      this.setState(reason === "unsupported" ? { status: reason, reason: UNSUPPORTED } : { status: reason });
    } else if (message.type === "context") {
      const context = { ...message.context, origin };
      if (!this.shows(context)) this.latest.clear();
      this.state = { status: "editor", context };
      this.emit({ type: "context", context });
    } else if (message.type === "too-large") {
      throw new Error(
        `This page sent more than Scribe accepts at once (${MAX_MESSAGE_LENGTH / 1e6} million characters).`,
      );
    } else if (message.type === "timeline") {
      this.receiveTimeline(message.timeline);
    } else {
      this.emit(message);
    }
  }

  private receiveTimeline(value: unknown): void {
    try {
      if (value === undefined) throw new EditorError("unsupported", UNREADABLE);
      const timeline = checkFromPage(timelineSchema, value);
      const { state } = this;
      if (state.status !== "editor" || state.context.projectId !== timeline.projectId) throw projectClosed();
      this.emit({ type: "timeline", timeline });
    } catch (error) {
      this.latest.delete("timeline");
      this.timelineError = EditorError.from(error);
    }
  }

  private emit(event: EditorEvent): void {
    this.latest.set(event.type, event);
    this.notify(event);
  }

  private setState(state: LinkState): void {
    this.state = state;
    this.notify();
  }

  private notify(event?: EditorEvent): void {
    for (const listener of this.listeners) callSafely(() => listener(event));
  }

  /** A request made during a reload waits for the project to come back. */
  private async loaded(): Promise<void> {
    if (this.state.status !== "loading") return;
    const done = new AbortController();
    const signal = AbortSignal.any([done.signal, AbortSignal.timeout(LOADING_PATIENCE_MS)]);
    this.listen(() => this.state.status !== "loading" && done.abort(), signal);
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
  }
}
