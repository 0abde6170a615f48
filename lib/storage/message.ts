import { z } from "zod";
import type { Failed, Result } from "@/lib/results/result";

const choices = z.array(z.object({ label: z.string(), tool: z.string(), args: z.record(z.string(), z.unknown()) }));

const failedSchema = z.object({
  status: z.literal("failed"),
  code: z.string(),
  text: z.string(),
  remedy: z.union([z.enum(["retry", "settings"]), choices]),
}) satisfies z.ZodType<Failed>;

const resultSchema = z.discriminatedUnion("status", [
  z.object({
    status: z.enum(["done", "proposal"]),
    text: z.string(),
    data: z.unknown().optional(),
    choices: choices.optional(),
  }),
  failedSchema,
]) as z.ZodType<Result>;

const base = z.object({
  id: z.string(),
  /** The recordings whose words it may repeat. It is deleted with any of their transcripts. */
  quotes: z.array(z.string()).optional(),
});

const userMessage = base.extend({ role: z.literal("user"), text: z.string() });

const assistantMessage = base.extend({
  role: z.literal("assistant"),
  /** Markdown from a model, and plain text from the interpreter. */
  text: z.string(),
  /** The language model that wrote it. Absent for the built-in interpreter. */
  model: z.string().optional(),
  /** Why it ends where it does, when the model did not get to finish. */
  failure: failedSchema.optional(),
  /** What the model was not shown. */
  note: z.string().optional(),
  /** Set while the model writes, so that a reopened panel can tell that the reply was broken off. */
  unfinished: z.boolean().optional(),
  /** The list of what Scribe can do goes with it. */
  help: z.boolean().optional(),
});

const toolMessage = base.extend({
  role: z.literal("tool"),
  tool: z.string(),
  args: z.unknown(),
  caller: z.enum(["user", "model"]),
  /** Absent while it runs. */
  result: resultSchema.optional(),
  /** Stored before an approved proposal is applied, and with the change itself, so that the two can be matched. */
  changeId: z.string().optional(),
  /** What became of a proposal. */
  outcome: z.union([resultSchema, z.enum(["applying", "dismissed"])]).optional(),
});

export const messageSchema = z.discriminatedUnion("role", [userMessage, assistantMessage, toolMessage]);

export type AssistantMessage = z.infer<typeof assistantMessage>;
export type ToolMessage = z.infer<typeof toolMessage>;
export type ChatMessage = z.infer<typeof messageSchema>;

/** A proposal stays open when applying it fails, since the cause, such as a running export, may pass. */
export function awaitsClick({ result, outcome }: Pick<ToolMessage, "result" | "outcome">): boolean {
  return result?.status === "proposal" && (!outcome || (typeof outcome === "object" && outcome.status === "failed"));
}

/** Whether some panel is at work on it, or was until it was closed. */
export function isUnfinished(message: ChatMessage): boolean {
  if (message.role === "tool") return !message.result || message.outcome === "applying";
  return message.role === "assistant" && message.unfinished === true;
}

const DELETED = "Deleted with its transcript.";

/** Stands in for a message that repeated the words of a transcript which is deleted. */
export const deletedMessage = (id: string): ChatMessage => ({ id, role: "assistant", text: "", note: DELETED });

export const isDeleted = (message?: ChatMessage): boolean => message?.role === "assistant" && message.note === DELETED;
