import { CHARACTERS_PER_TOKEN, estimateTokens, TOO_LONG } from "@/lib/project/writing/tokens";
import type { Writer } from "@/lib/project/writing/writer";
import { Failure } from "@/lib/results/failure";
import { type Connection, loadConnection } from "./settings";

/** Room for a tool's instructions. */
const INSTRUCTION_TOKENS = 500;
/** Few models write more than this in one reply, whatever their context. */
const MAX_PART_TOKENS = 8000;

/** The user's language model, if they have set one up. */
export async function openWriter(signal: AbortSignal): Promise<Writer | undefined> {
  const connection = await loadConnection();
  return connection && createWriter(connection, signal);
}

/** The AI SDK is loaded by the first request, so that the panel opens without it. */
export function createWriter(connection: Connection, signal: AbortSignal): Writer {
  const partTokens = Math.min(MAX_PART_TOKENS, (connection.contextTokens - INSTRUCTION_TOKENS) / 2);
  return {
    maxInputCharacters: Math.floor(partTokens * CHARACTERS_PER_TOKEN),
    async write({ instructions, input }) {
      if (estimateTokens(instructions + input) > connection.contextTokens - INSTRUCTION_TOKENS)
        throw new Failure("too-long", TOO_LONG, "settings");
      const { complete } = await import("./complete");
      const messages = [{ role: "user" as const, content: input }];
      return (await complete(connection, { system: instructions, messages, signal })).text;
    },
  };
}
