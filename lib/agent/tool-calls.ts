import type { ProjectSession } from "@/lib/project/session";
import type { Task } from "@/lib/project/tasks";
import { withWorkLock } from "@/lib/project/work-lock";
import { type Done, done, type Failed, failed, type Proposal, type Result } from "@/lib/results/result";
import { awaitsClick, type ToolMessage } from "@/lib/storage/message";
import { nextId } from "@/lib/storage/records";
import { callTool } from "./call-tool";
import type { ChatLog } from "./chat-log";
import type { Tool } from "./tool";

export const CLOSED = failed("panel-closed", "The panel was closed before this finished.");

/** What became of a change that the project holds, when the panel that made it did not live to say. */
const APPLIED = done("This was applied.");

/** The life of each call in a chat: running it, approving what it proposes, and keeping its card true. */
export class ToolCalls {
  constructor(
    private readonly session: ProjectSession,
    private readonly log: ChatLog,
    private readonly tools: readonly Tool[],
    /** The recordings that the language model may have read. */
    private readonly transcribed: () => string[],
  ) {}

  /** Adds a call to the chat and runs it. */
  async call(
    tool: string,
    args: unknown,
    { caller = "user", signal }: { caller?: ToolMessage["caller"]; signal?: AbortSignal } = {},
  ): Promise<Result> {
    await this.log.loaded;
    const message: ToolMessage = { id: this.log.nextId(), role: "tool", tool, args, caller };
    const cancel = () => this.session.tasks.state.getState().get(message.id)?.cancel();
    signal?.addEventListener("abort", cancel);
    try {
      return await withWorkLock(message.id, () => this.run(message, this.log.add(this.withQuotes(message)), signal));
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Runs a call again in its place. It keeps its caller, so what the model asked for is still only proposed. */
  rerun(id: string, changes?: Partial<Pick<ToolMessage, "tool" | "args">>): Promise<void> {
    return this.whenIdle(id, async (message) => {
      if (message.result?.status !== "failed" && !awaitsClick(message)) return;
      const again = { ...message, ...changes, result: undefined, outcome: undefined, changeId: undefined };
      await this.run(again, this.log.replace(again));
    });
  }

  /** The user's click on a proposal, with its data as they left it. */
  approve(id: string, data: unknown): Promise<void> {
    return this.whenIdle(id, async (message) => {
      if (message.result?.status !== "proposal" || !awaitsClick(message)) return;
      await this.apply({ ...message, result: { ...message.result, data } });
    });
  }

  /** Keeps what the user changed in an open proposal, such as its ticks. */
  async revise(id: string, data: unknown): Promise<void> {
    const message = this.openProposal(id);
    if (message) await this.log.replace({ ...message, result: { ...message.result, data } });
  }

  async dismiss(id: string): Promise<void> {
    const message = this.openProposal(id);
    if (message) await this.log.replace({ ...message, outcome: "dismissed" });
  }

  /** Goes on with a call whose panel was closed, or says what became of it. The caller holds the message's lock. */
  async takeOver(message: ToolMessage): Promise<void> {
    const tool = this.toolOf(message);
    if (!message.result) {
      await (tool?.resumable ? this.run(message) : this.log.replace({ ...message, result: CLOSED }));
    } else if (message.result.status === "proposal" && message.outcome === "applying") {
      const proposed = { ...message, result: message.result };
      await this.session.ready;
      if (this.session.holdsChange(message.changeId ?? "")) await this.settle(proposed, APPLIED);
      else if (tool?.resumable && !tool.reviewed) await this.apply(proposed);
      else await this.log.replace({ ...message, outcome: undefined });
    }
  }

  /** A change can still land after its panel or its tab has gone. */
  noticeApplied(): void {
    for (const { id } of this.log.messages.filter((message) => message.role === "tool" && message.changeId)) {
      const message = this.openProposal(id);
      const isUnknown = typeof message?.outcome !== "object" || isUnconfirmed(message.outcome);
      if (message && isUnknown && this.session.holdsChange(message.changeId ?? "")) void this.settle(message, APPLIED);
    }
  }

  private toolOf(message: ToolMessage): Tool | undefined {
    return this.tools.find(({ name }) => name === message.tool);
  }

  private openProposal(id: string): Proposed | undefined {
    const message = this.log.find(id);
    return message?.role === "tool" && awaitsClick(message) ? (message as Proposed) : undefined;
  }

  /** Another panel may have acted on the same card a moment ago, so it is read again under its lock. */
  private async whenIdle(id: string, work: (message: ToolMessage) => Promise<void>): Promise<void> {
    if (this.session.tasks.state.getState().has(id)) return;
    await withWorkLock(id, async () => {
      await this.log.read([id]);
      const message = this.log.find(id);
      if (message?.role === "tool") await work(message);
    });
  }

  /** The call waits for `saved`, so that a job never runs without a message that leads back to it. */
  private async run(message: ToolMessage, saved?: Promise<void>, signal?: AbortSignal): Promise<Result> {
    const tool = this.toolOf(message);
    let proposed: Proposed | undefined;
    const result = await this.session.tasks.run(message.id, message.tool, async (task) => {
      await saved;
      signal?.throwIfAborted();
      if (!tool) return failed("no-tool", `There is no tool named ${message.tool}.`);
      const result = await callTool(tool, message.args, this.session.readContext(task));
      // Asking for a change is the user's approval of it, unless there is a list to go through.
      if (result.status !== "proposal" || message.caller !== "user" || tool.reviewed) return result;
      proposed = this.withChangeId({ ...message, result });
      return this.carryOut(proposed, task);
    });
    if (proposed && result.status !== "proposal") await this.settle(proposed, result);
    else await this.log.replace(this.withQuotes({ ...message, result }));
    return result;
  }

  private async apply(message: Proposed): Promise<void> {
    const proposed = this.withChangeId(message);
    const outcome = await this.session.tasks.run(message.id, message.tool, (task) => this.carryOut(proposed, task));
    await this.settle(proposed, outcome);
  }

  private withChangeId(message: Proposed): Proposed {
    return { ...message, changeId: nextId() };
  }

  private async carryOut(message: Proposed, task: Task): Promise<Done | Failed> {
    await this.log.replace(this.withQuotes({ ...message, outcome: "applying" }));
    const context = this.session.actionContext(task, message.changeId);
    return (
      (await this.toolOf(message)?.apply?.(message.result.data, context)) ?? failed("no-tool", "Nothing to apply.")
    );
  }

  /** A list stays, with its outcome under it, and so does a proposal that may yet be applied. Otherwise the outcome is the card. */
  private settle(message: Proposed, outcome: Done | Failed): Promise<void> {
    const isStillOpen = outcome.status === "failed" && (message.caller === "model" || isUnconfirmed(outcome));
    return this.log.replace(
      this.withQuotes(
        this.toolOf(message)?.reviewed || isStillOpen
          ? { ...message, outcome }
          : { ...message, caller: "user", result: outcome, outcome: undefined },
      ),
    );
  }

  private withQuotes(message: ToolMessage): ToolMessage {
    const { result, outcome, caller } = message;
    const quotes = new Set([
      ...(message.quotes ?? []),
      ...(caller === "model" ? this.transcribed() : []),
      ...[result, outcome].flatMap((part) => (typeof part === "object" && "quotes" in part && part.quotes) || []),
    ]);
    return quotes.size > 0 ? { ...message, quotes: [...quotes] } : message;
  }
}

type Proposed = ToolMessage & { result: Proposal };

/** The editor's tab went away between the change and its save. */
const isUnconfirmed = (outcome: Result) => outcome.status === "failed" && outcome.code === "unconfirmed";
