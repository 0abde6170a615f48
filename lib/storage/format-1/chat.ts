import { z } from "zod";

const choices = z.array(z.unknown()).optional();

const resultSchema = z.discriminatedUnion("ok", [
  z.object({
    ok: z.literal(true),
    text: z.string(),
    data: z.unknown().optional(),
    proposal: z.boolean().optional(),
    choices,
  }),
  z.object({ ok: z.literal(false), error: z.string(), choices }),
]);
type Result = z.infer<typeof resultSchema>;

const messageSchema = z.discriminatedUnion("role", [
  z.looseObject({ role: z.literal("assistant"), model: z.string().optional(), error: z.string().optional() }),
  z.looseObject({
    role: z.literal("tool"),
    tool: z.string(),
    args: z.unknown().optional(),
    result: resultSchema.optional(),
    outcome: z.union([resultSchema, z.literal("dismissed")]).optional(),
  }),
]);

const transcriptData = z.object({ assetId: z.string(), assetName: z.string(), backend: z.string().optional() });
const fileData = z.object({ preview: z.string() });
const translateArgument = z.object({ translate: z.literal(true) });

/** Format 1 copied words into its messages, so each is marked as quoting all of its project's recordings. */
export function upgradeMessage(value: unknown, assetIds: string[]): unknown {
  const message = messageSchema.safeParse(value).data;
  if (!message) return value;
  if (message.role === "assistant") {
    const { error, ...rest } = message;
    return { ...rest, ...(error && { failure: toFailed(error) }), ...(message.model && { quotes: assetIds }) };
  }
  const { tool, args, result, outcome } = message;
  const transcript = tool === "transcribe_video" && result?.ok && transcriptData.safeParse(result.data).data;
  if (transcript) {
    const data = { ...transcript, ...(translateArgument.safeParse(args).success && { translation: true }) };
    return { ...message, result: { status: "done", text: `Transcribed “${data.assetName}”.`, data } };
  }
  return {
    ...message,
    ...(result && { result: upgradeResult(result) }),
    ...(typeof outcome === "object" && { outcome: upgradeResult(outcome) }),
    quotes: assetIds,
  };
}

function upgradeResult(result: Result) {
  if (!result.ok) return toFailed(result.error, result.choices);
  const { ok: _, proposal, ...rest } = result;
  // A language model's call that had not run yet. Trying it again proposes it anew.
  if (proposal && rest.data === undefined) return toFailed(`This was proposed, and not applied: ${rest.text}`);
  // A file's card is now its text alone.
  return {
    ...rest,
    ...(fileData.safeParse(rest.data).success && { data: null }),
    status: proposal ? "proposal" : "done",
  };
}

function toFailed(text: string, choices: unknown[] = []) {
  const code = text === "Cancelled." || text === "Stopped." ? "cancelled" : "unexpected";
  return { status: "failed", code, text, remedy: choices.length > 0 ? choices : "retry" };
}
