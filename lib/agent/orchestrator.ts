import type { Transcriber } from "@/lib/jobs/transcriber";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { applyProposal, type CallEnvironment, callTool, isHeld } from "./call-tool";
import { ChatLog } from "./chat-log";
import { interpret } from "./interpreter";
import { LiveCalls } from "./live-calls";
import { awaitsClick, type ToolMessage } from "./message";
import { loadConnection } from "./providers/settings";
import { createWriter } from "./providers/writer";
import { fail, type ToolResult, toFailure } from "./result";
import type { Tool } from "./tool";

interface Services {
  tools: readonly Tool[];
  transcriber: Transcriber;
  /** Called after every change of `log`, `live` or `thinking`. */
  onChange(): void;
}

/** The agent of one project: it turns requests into tool calls, and keeps each call and its result in the chat. */
export class Orchestrator {
  readonly log: ChatLog;
  readonly live: LiveCalls;
  private readonly loaded: Promise<void>;
  private turn?: AbortController;

  constructor(
    /** Replaced when the project's tab reloads. A running call keeps the one that it began with. */
    public editor: Editor,
    public project: ProjectContext,
    private readonly services: Services,
  ) {
    this.log = new ChatLog(project, services.onChange);
    this.live = new LiveCalls(services.onChange);
    this.loaded = this.log.load().then(() => this.resume());
  }

  /** Whether the language model has the turn. */
  get thinking(): boolean {
    return this.turn !== undefined;
  }

  async send(text: string): Promise<void> {
    await this.loaded;
    await this.log.add({ id: this.log.nextId(), role: "user", text });
    await this.answer(text);
  }

  /** Answers the last request again. Calls that the user made or applied since then stay in the chat. */
  async retry(): Promise<void> {
    const index = this.log.messages.findLastIndex(({ role }) => role === "user");
    const request = this.log.messages[index];
    if (request?.role !== "user" || this.thinking) return;
    const stale = this.log.messages
      .slice(index + 1)
      .filter((message) => message.role !== "tool" || (message.caller === "model" && !message.outcome));
    await Promise.all([request, ...stale].map(({ id }) => this.log.remove(id)));
    await this.send(request.text);
  }

  stop(): void {
    this.turn?.abort();
  }

  async clear(): Promise<void> {
    this.stop();
    for (const call of this.live.calls.values()) call.cancel();
    await this.log.clear();
  }

  /** Adds a call to the chat and runs it. `quiet` takes it out again when it succeeds and needs no click. */
  async call(
    tool: string,
    args: unknown,
    { caller = "user", quiet, signal }: { caller?: ToolMessage["caller"]; quiet?: boolean; signal?: AbortSignal } = {},
  ): Promise<ToolResult> {
    await this.loaded;
    const message: ToolMessage = { id: this.log.nextId(), role: "tool", tool, args, caller };
    const cancel = () => this.live.calls.get(message.id)?.cancel();
    signal?.addEventListener("abort", cancel);
    const result = await this.run(message, this.log.add(message));
    signal?.removeEventListener("abort", cancel);
    if (quiet && result.ok && !result.proposal) await this.log.remove(message.id);
    return result;
  }

  /** Runs a call again in its place. It keeps its caller, so what the model asked for is still only proposed. */
  async rerun(id: string, changes?: Partial<Pick<ToolMessage, "tool" | "args" | "caller">>): Promise<void> {
    const message = this.idleCall(id);
    if (!message) return;
    const again = { ...message, ...changes, result: undefined, outcome: undefined };
    await this.run(again, this.log.replace(again));
  }

  /** The user's click on a proposal, with its data as they left it. */
  async apply(id: string, data: unknown): Promise<void> {
    const message = this.openProposal(id);
    if (!message?.result?.ok) return;
    if (isHeld(message.result)) return this.rerun(id, { caller: "user" });
    const outcome = await this.perform({ ...message, caller: "user" }, (tool, environment) =>
      applyProposal(tool, data, environment),
    );
    await this.log.replace({ ...message, result: { ...message.result, data }, outcome });
  }

  /** Keeps what the user changed in an open proposal, such as its ticks. */
  async revise(id: string, data: unknown): Promise<void> {
    const message = this.openProposal(id);
    if (message?.result?.ok) await this.log.replace({ ...message, result: { ...message.result, data } });
  }

  async dismiss(id: string): Promise<void> {
    const message = this.openProposal(id);
    if (message) await this.log.replace({ ...message, outcome: "dismissed" });
  }

  private openProposal(id: string): ToolMessage | undefined {
    const message = this.idleCall(id);
    return message && awaitsClick(message) ? message : undefined;
  }

  private idleCall(id: string): ToolMessage | undefined {
    const message = this.log.messages.find((message) => message.id === id);
    return message?.role === "tool" && !this.live.calls.has(id) ? message : undefined;
  }

  private async answer(text: string): Promise<void> {
    const { tools } = this.services;
    const connection = text.startsWith("/") ? undefined : await loadConnection();
    if (!connection) {
      const meaning = interpret(text, tools, this.project);
      if ("tool" in meaning) await this.call(meaning.tool.name, meaning.args);
      else await this.log.add({ id: this.log.nextId(), role: "assistant", text: meaning.reply, help: meaning.help });
      return;
    }

    this.stop();
    const turn = new AbortController();
    this.turn = turn;
    this.services.onChange();
    try {
      const { takeTurn } = await import("./model/turn");
      const { signal } = turn;
      const call = (tool: string, args: unknown) => this.call(tool, args, { caller: "model", signal });
      await takeTurn({ connection, tools, project: this.project, log: this.log, call, signal });
    } finally {
      if (this.turn === turn) this.turn = undefined;
      this.services.onChange();
    }
  }

  /** The call waits for `saved`, so that a job never runs without a message that leads back to it. */
  private async run(message: ToolMessage, saved?: Promise<void>): Promise<ToolResult> {
    const result = await this.perform(message, async (tool, environment) => {
      await saved;
      return callTool(tool, message.args, environment);
    });
    await this.log.replace({ ...message, result });
    return result;
  }

  private async perform(
    { id, tool: name, caller }: ToolMessage,
    work: (tool: Tool, environment: CallEnvironment) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    const { editor } = this;
    const { tools, transcriber } = this.services;
    const tool = tools.find((tool) => tool.name === name);
    if (!tool) return fail(`There is no tool named ${name}.`);
    return this.live
      .track(id, async (controls) => {
        const [settings, connection] = await Promise.all([transcriptionSettings.read(), loadConnection()]);
        const writer = connection && createWriter(connection, controls.signal);
        return work(tool, { ...controls, editor, transcriber, settings, writer, caller });
      })
      .catch(toFailure);
  }

  /** Takes up what a closed panel left unfinished, or says that it was. */
  private resume(): void {
    const closed = "The panel was closed before this finished.";
    for (const message of this.log.messages) {
      if (message.role === "assistant" && message.unfinished) {
        void this.log.replace({ ...message, unfinished: false, error: closed });
      } else if (message.role === "tool" && !message.result) {
        if (this.services.tools.find(({ name }) => name === message.tool)?.resumable) void this.run(message);
        else void this.log.replace({ ...message, result: fail(closed) });
      }
    }
    const last = this.log.messages.at(-1);
    if (last?.role === "user" || (last?.role === "tool" && last.caller === "model")) {
      void this.log.add({ id: this.log.nextId(), role: "assistant", text: "", error: closed });
    }
  }
}
