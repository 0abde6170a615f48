import type { ChatLog } from "@/lib/agent/chat-log";
import type { AssistantMessage } from "@/lib/agent/message";
import { systemPrompt } from "@/lib/agent/prompt";
import { complete, type Reply } from "@/lib/agent/providers/complete";
import type { Connection } from "@/lib/agent/providers/settings";
import { estimateTokens } from "@/lib/agent/providers/tokens";
import { fail, STOPPED, succeed, type ToolResult, toFailure } from "@/lib/agent/result";
import type { Tool } from "@/lib/agent/tool";
import type { ProjectContext } from "@/lib/opencut/editor";
import { fitTurns } from "./fit";
import { type Answer, describeResult, toolAnswers, toTurns } from "./history";
import { LOAD_TOOL, Toolbox } from "./toolbox";

export const MAX_STEPS = 12;

/** Shares of the context. */
const REPLY_SHARE = 0.15;
const TOOL_SHARE = 0.3;

/** Streamed text is shown and stored this often, in milliseconds. */
const TEXT_INTERVAL = 80;

interface Turn {
  connection: Connection;
  tools: readonly Tool[];
  project: ProjectContext;
  /** Ends with the user's request. */
  log: ChatLog;
  call(tool: string, args: unknown): Promise<ToolResult>;
  signal: AbortSignal;
}

/** Lets the model reply and call tools, step by step, until it is done. The turn always ends with its message. */
export async function takeTurn({ connection, tools, project, log, call, signal }: Turn): Promise<void> {
  const { contextTokens, model } = connection;
  const system = systemPrompt(project, tools, contextTokens);
  const toolbox = new Toolbox(tools, contextTokens * TOOL_SHARE);
  const turns = toTurns(log.messages);
  const request = log.messages.findLast(({ role }) => role === "user");

  async function runCall({ id, tool, args }: Reply["calls"][number]): Promise<Answer> {
    const loading = tool === LOAD_TOOL;
    const known = toolbox.want(loading ? (args as { name?: unknown } | null)?.name : tool);
    const loaded = known ? succeed("You can call it now.", null) : fail("There is no such tool.");
    return { id, tool, ...describeResult({ result: loading ? loaded : await call(tool, args) }) };
  }

  // A chat that was cleared during the turn stays empty.
  for (let step = 0; log.messages.some(({ id }) => id === request?.id); step++) {
    const message: AssistantMessage = { id: log.nextId(), role: "assistant", model, text: "", unfinished: true };
    const save = (patch: Partial<AssistantMessage>) => log.replace({ ...Object.assign(message, patch) });
    await log.add({ ...message });

    let pending: ReturnType<typeof setTimeout> | undefined;
    const onText = (text: string) => {
      message.text = text;
      pending ??= setTimeout(() => {
        pending = undefined;
        void save({});
      }, TEXT_INTERVAL);
    };

    let reply: Reply;
    try {
      signal.throwIfAborted();
      if (step === MAX_STEPS) throw new Error(`The model was stopped after ${MAX_STEPS} steps. Tell it to go on.`);
      const offer = toolbox.offer();
      const fitted = fitTurns(turns, contextTokens * (1 - REPLY_SHARE) - offer.tokens - estimateTokens(system));
      message.note = fitted.note;
      reply = await complete(connection, { system, messages: fitted.messages, tools: offer.tools, signal, onText });
    } catch (error) {
      return await save({ unfinished: false, error: signal.aborted ? STOPPED : toFailure(error).error });
    } finally {
      clearTimeout(pending);
    }

    const silent = !reply.text.trim();
    if (reply.calls.length === 0) {
      const error = silent && step === 0 ? "The model gave an empty reply. Try again." : undefined;
      return save({ unfinished: false, error });
    }
    await (silent ? log.remove(message.id) : save({ unfinished: false, note: undefined }));
    const answers: Answer[] = [];
    for (const requested of reply.calls) if (!signal.aborted) answers.push(await runCall(requested));
    turns.at(-1)?.push(...reply.messages, toolAnswers(answers));
  }
}
