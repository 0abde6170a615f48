import { z } from "zod";
import type { ToolResult } from "./result";

const choices = z
  .array(z.object({ label: z.string(), tool: z.string(), args: z.record(z.string(), z.unknown()) }))
  .optional();

const resultSchema = z.discriminatedUnion("ok", [
  z.object({
    ok: z.literal(true),
    text: z.string(),
    data: z.unknown().optional(),
    proposal: z.literal(true).optional(),
    choices,
  }),
  z.object({ ok: z.literal(false), error: z.string(), choices }),
]) as z.ZodType<ToolResult>;

const base = z.object({ id: z.string() });

const userMessage = base.extend({ role: z.literal("user"), text: z.string() });

const assistantMessage = base.extend({
  role: z.literal("assistant"),
  /** Markdown from a model, and plain text from the interpreter. */
  text: z.string(),
  /** The language model that wrote it. Absent for the built-in interpreter. */
  model: z.string().optional(),
  /** Why it ends where it does, when the model did not get to finish. */
  error: z.string().optional(),
  /** What the model was not shown. */
  note: z.string().optional(),
  /** Set while the model writes, so that a reopened panel can tell that the turn was broken off. */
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
  /** What became of a proposal. */
  outcome: z.union([resultSchema, z.literal("dismissed")]).optional(),
});

export const messageSchema = z.discriminatedUnion("role", [userMessage, assistantMessage, toolMessage]);

export type AssistantMessage = z.infer<typeof assistantMessage>;
export type ToolMessage = z.infer<typeof toolMessage>;
export type ChatMessage = z.infer<typeof messageSchema>;

/** A proposal stays open when applying it fails, since the cause, such as a running export, may pass. */
export function awaitsClick({ result, outcome }: Pick<ToolMessage, "result" | "outcome">): boolean {
  return result?.ok === true && result.proposal === true && outcome !== "dismissed" && !outcome?.ok;
}
