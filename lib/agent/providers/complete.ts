import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type LanguageModel, type ModelMessage, streamText, type ToolSet } from "ai";
import { Failure } from "@/lib/results/failure";
import { BROKEN_STREAM, explainFault } from "./faults";
import { guardedFetch } from "./guarded-fetch";
import { ANTHROPIC_BROWSER_HEADER, PRESETS } from "./presets";
import type { Connection } from "./settings";

interface Request {
  system: string;
  messages: ModelMessage[];
  tools?: ToolSet;
  signal: AbortSignal;
  /** Called with all the text so far. */
  onText?(text: string): void;
}

export interface Reply {
  text: string;
  calls: { id: string; tool: string; args: unknown }[];
  /** The reply as the provider wants it back in the next step, with its signatures. */
  messages: ModelMessage[];
}

function createModel({ provider, address, model, key }: Connection): LanguageModel {
  const options = { baseURL: address, apiKey: key, fetch: guardedFetch };
  switch (PRESETS[provider].protocol) {
    case "anthropic":
      return createAnthropic({ ...options, headers: ANTHROPIC_BROWSER_HEADER })(model);
    case "gemini":
      return createGoogleGenerativeAI(options)(model);
    case "openai":
      return createOpenAICompatible({ ...options, name: provider })(model);
  }
}

/** One streamed reply. It rejects, with a message that says what to do, unless the model finished. */
export async function complete(connection: Connection, { signal, onText, ...prompt }: Request): Promise<Reply> {
  const stream = streamText({
    ...prompt,
    model: createModel(connection),
    abortSignal: signal,
    maxRetries: 1,
    // The default logs the error, and with it the request. Errors arrive as parts of the stream.
    onError: () => {},
  });
  const reply: Reply = { text: "", calls: [], messages: [] };
  let finishReason = "";
  try {
    for await (const part of stream.fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "finish") finishReason = part.rawFinishReason === undefined ? "" : part.finishReason;
      if (part.type === "tool-call") reply.calls.push({ id: part.toolCallId, tool: part.toolName, args: part.input });
      if (part.type === "text-delta") {
        reply.text += part.text;
        onText?.(reply.text);
      }
    }
  } catch (error) {
    signal.throwIfAborted();
    throw new Failure("provider-failed", explainFault(error, connection), "settings");
  }
  signal.throwIfAborted();
  if (finishReason === "" || finishReason === "error") throw new Error(BROKEN_STREAM);
  if (finishReason === "content-filter") throw new Error("The provider's content filter stopped the reply.");
  if (finishReason === "length") {
    throw new Error("The reply was cut off at the model's limit. Ask for less, or give the model a larger context.");
  }
  reply.messages = (await stream.response).messages.filter(({ role }) => role === "assistant");
  return reply;
}
