import type { ChatLog } from "@/lib/agent/chat-log";
import { systemPrompt } from "@/lib/agent/prompt";
import { complete, type Reply } from "@/lib/agent/providers/complete";
import type { Connection } from "@/lib/agent/providers/settings";
import type { Tool } from "@/lib/agent/tool";
import type { ProjectContext } from "@/lib/opencut/editor";
import { estimateTokens } from "@/lib/project/writing/tokens";
import { toFailed } from "@/lib/results/failure";
import { done, failed, type Result } from "@/lib/results/result";
import type { AssistantMessage } from "@/lib/storage/message";
import { fitExchanges } from "./fit";
import { type Answer, describeResult, toExchanges, toolAnswers } from "./history";
import { LOAD_TOOL, Toolbox } from "./toolbox";

export const MAX_STEPS = 12;

/** Shares of the context. */
const REPLY_SHARE = 0.15;
const TOOL_SHARE = 0.3;

/** Streamed text is shown and stored this often, in milliseconds. */
const TEXT_INTERVAL = 80;

const STOPPED = failed("cancelled", "Stopped.");

interface Request {
  connection: Connection;
  tools: readonly Tool[];
  project: ProjectContext;
  /** Ends with the user's request. */
  log: ChatLog;
  call(tool: string, args: unknown): Promise<Result>;
  /** The recordings that the model may have read, and so may quote. */
  transcribed(): string[];
  signal: AbortSignal;
}

/** Lets the model reply and call tools, step by step, until it is done. It always ends with a message of its own. */
export async function answerWithModel({
  connection,
  tools,
  project,
  log,
  call,
  transcribed,
  signal,
}: Request): Promise<void> {
  const { contextTokens, model } = connection;
  const system = systemPrompt(project, tools, contextTokens);
  const toolbox = new Toolbox(tools, contextTokens * TOOL_SHARE);
  const exchanges = toExchanges(log.messages);
  const request = log.messages.findLast(({ role }) => role === "user");

  async function runCall({ id, tool, args }: Reply["calls"][number]): Promise<Answer> {
    const loading = tool === LOAD_TOOL;
    const known = toolbox.want(loading ? (args as { name?: unknown } | null)?.name : tool);
    const loaded = known ? done("You can call it now.") : failed("no-tool", "There is no such tool.");
    return { id, tool, ...describeResult({ result: loading ? loaded : await call(tool, args) }) };
  }

  // A chat that was cleared meanwhile stays empty.
  for (let step = 0; log.messages.some(({ id }) => id === request?.id); step++) {
    const message: AssistantMessage = { id: log.nextId(), role: "assistant", model, text: "", unfinished: true };
    const save = (patch: Partial<AssistantMessage>) =>
      log.replace({ ...Object.assign(message, patch), quotes: transcribed() });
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
      const fitted = fitExchanges(exchanges, contextTokens * (1 - REPLY_SHARE) - offer.tokens - estimateTokens(system));
      message.note = fitted.note;
      reply = await complete(connection, { system, messages: fitted.messages, tools: offer.tools, signal, onText });
    } catch (error) {
      return await save({ unfinished: false, failure: signal.aborted ? STOPPED : toFailed(error) });
    } finally {
      clearTimeout(pending);
    }

    const silent = !reply.text.trim();
    if (reply.calls.length === 0) {
      const empty = failed("empty-reply", "The model gave an empty reply. Try again.");
      return save({ unfinished: false, failure: silent && step === 0 ? empty : undefined });
    }
    await (silent ? log.remove(message.id) : save({ unfinished: false, note: undefined }));
    const answers: Answer[] = [];
    for (const requested of reply.calls) if (!signal.aborted) answers.push(await runCall(requested));
    exchanges.at(-1)?.push(...reply.messages, toolAnswers(answers));
  }
}
