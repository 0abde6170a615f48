import type { ToolResult } from "./result";

export interface UserMessage {
  id: string;
  role: "user";
  text: string;
}

export interface AssistantMessage {
  id: string;
  role: "assistant";
  /** Markdown from the model, and plain text from the interpreter. */
  text: string;
  /** The language model that wrote it. Absent for the built-in interpreter. */
  model?: string;
  /** Why it ends where it does, when the model did not get to finish. */
  error?: string;
  /** Saved before the model answers, so that a reopened panel can tell that the turn was broken off. */
  unfinished?: true;
  /** The interpreter's list of what it can do goes with it. */
  help?: true;
}

export interface ToolMessage {
  id: string;
  role: "tool";
  tool: string;
  args: unknown;
  caller: "user" | "model";
  /** Absent while it runs. */
  result?: ToolResult;
  /** What became of a proposal. */
  outcome?: ToolResult | "dismissed";
}

export type ChatMessage = UserMessage | AssistantMessage | ToolMessage;

/** Ids sort in the order in which they were made, which is the order of the chat. */
let lastTime = 0;
export function newMessageId(): string {
  lastTime = Math.max(lastTime + 1, Date.now());
  return `${lastTime.toString(36).padStart(9, "0")}-${crypto.randomUUID().slice(0, 8)}`;
}
