import { createStore } from "zustand/vanilla";
import type { ProjectSession } from "@/lib/project/session";
import { withWorkLock } from "@/lib/project/work-lock";
import { type ChatMessage, isUnfinished } from "@/lib/storage/message";
import { ChatLog } from "./chat-log";
import { interpret } from "./interpreter";
import { loadConnection } from "./providers/settings";
import type { Tool } from "./tool";
import { CLOSED, ToolCalls } from "./tool-calls";

/** The agent of one project: it turns requests into tool calls, and keeps each call and its result in the chat. */
export class Orchestrator {
  readonly log: ChatLog;
  readonly calls: ToolCalls;
  /** `reply` is set while the language model is at work, its tool calls included. */
  readonly state = createStore<{ reply?: AbortController }>(() => ({}));
  /** The messages whose lock is being waited for. */
  private readonly watched = new Set<string>();

  constructor(
    private readonly session: ProjectSession,
    private readonly tools: readonly Tool[],
  ) {
    this.log = new ChatLog(session.project, session.signal);
    this.calls = new ToolCalls(session, this.log, tools, () => this.transcribed());
    const stops = [
      this.log.state.subscribe(() => this.watchUnfinished()),
      session.state.subscribe(({ timeline }, before) => timeline !== before.timeline && this.calls.noticeApplied()),
    ];
    void Promise.all([this.log.loaded, session.ready]).then(() => this.calls.noticeApplied());
    session.signal.addEventListener("abort", () => {
      for (const stop of stops) stop();
    });
  }

  async send(text: string): Promise<void> {
    await this.log.loaded;
    const id = this.log.nextId();
    await withWorkLock(id, async () => {
      await this.log.add({ id, role: "user", text });
      await this.answer(text);
    });
  }

  /** Answers the last request again. Calls that the user made or applied since then stay in the chat. */
  async retry(): Promise<void> {
    const index = this.log.messages.findLastIndex(({ role }) => role === "user");
    const request = this.log.messages[index];
    if (request?.role !== "user" || this.state.getState().reply) return;
    const stale = this.log.messages
      .slice(index + 1)
      .filter((message) => message.role !== "tool" || (message.caller === "model" && !message.outcome));
    await this.log.remove(...[request, ...stale].map(({ id }) => id));
    await this.send(request.text);
  }

  stop(): void {
    this.state.getState().reply?.abort();
  }

  async clear(): Promise<void> {
    this.stop();
    const ids = this.log.messages.map(({ id }) => id);
    for (const id of ids) this.session.tasks.state.getState().get(id)?.cancel();
    await this.log.remove(...ids);
  }

  private transcribed(): string[] {
    const { words } = this.session.state.getState();
    return [...new Set([...(words?.spoken.keys() ?? []), ...(words?.translations.keys() ?? [])])];
  }

  private async answer(text: string): Promise<void> {
    const { tools, log } = this;
    const { project } = this.session;
    const connection = text.startsWith("/") ? undefined : await loadConnection();
    if (!connection) {
      const meaning = interpret(text, tools, project);
      if ("tool" in meaning) await this.calls.call(meaning.tool.name, meaning.args);
      else await log.add({ id: log.nextId(), role: "assistant", text: meaning.reply, help: meaning.help });
      return;
    }

    this.stop();
    const reply = new AbortController();
    this.state.setState({ reply });
    try {
      const [{ answerWithModel }] = await Promise.all([import("./model/reply"), this.session.ready]);
      const { signal } = reply;
      const call = (tool: string, args: unknown) => this.calls.call(tool, args, { caller: "model", signal });
      await answerWithModel({ connection, tools, project, log, call, transcribed: () => this.transcribed(), signal });
    } finally {
      if (this.state.getState().reply === reply) this.state.setState({ reply: undefined });
    }
  }

  /** Waits for whoever is at work on a message to finish or to be closed, and then takes up what is left of it. */
  private watchUnfinished(): void {
    const { messages, loading } = this.log.state.getState();
    if (loading) return;
    let request: ChatMessage | undefined;
    for (const message of messages) {
      if (message.role === "user") request = message;
      if (message.role === "tool" && isUnfinished(message)) this.watch(message.id, () => this.takeOverCall(message.id));
      const isOpen = message.role === "tool" ? false : isUnfinished(message);
      if (isOpen || (message === messages.at(-1) && awaitsReply(message))) {
        const { id } = request ?? message;
        this.watch(id, () => this.closeReply(id));
      }
    }
  }

  private watch(id: string, takeOver: () => Promise<void>): void {
    if (this.watched.has(id)) return;
    this.watched.add(id);
    withWorkLock(id, takeOver, this.session.signal)
      .catch(() => {})
      .finally(() => this.watched.delete(id));
  }

  private async takeOverCall(id: string): Promise<void> {
    const isOpen = () => {
      const message = this.log.find(id);
      return message?.role === "tool" && isUnfinished(message) ? message : undefined;
    };
    if (isOpen()) await this.log.read([id]);
    const message = isOpen();
    if (message) await this.calls.takeOver(message);
  }

  /** Says so where the answer to a request was broken off. */
  private async closeReply(requestId: string): Promise<void> {
    const brokenOff = () => {
      const rest = this.log.messages.filter(({ id }) => id >= requestId);
      const next = rest.findIndex(({ id, role }) => role === "user" && id !== requestId);
      const unfinished = rest
        .slice(0, next < 0 ? undefined : next)
        .filter((message) => message.role === "assistant" && message.unfinished);
      const last = rest.at(-1);
      return { unfinished, isUnanswered: next < 0 && last !== undefined && awaitsReply(last) };
    };
    const seen = brokenOff();
    if (seen.unfinished.length === 0 && !seen.isUnanswered) return;
    await this.log.read();
    const { unfinished, isUnanswered } = brokenOff();
    for (const message of unfinished) {
      if (message.role === "assistant") await this.log.replace({ ...message, unfinished: false, failure: CLOSED });
    }
    if (isUnanswered) await this.log.add({ id: this.log.nextId(), role: "assistant", text: "", failure: CLOSED });
  }
}

/** Whether a chat that ends with this message has more to come. */
const awaitsReply = (message: ChatMessage) =>
  message.role === "user" || (message.role === "tool" && message.caller === "model");
