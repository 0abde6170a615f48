import type { ModelMessage, ToolResultPart } from "ai";
import { estimateTokens, TOO_LONG } from "@/lib/project/writing/tokens";
import { Failure } from "@/lib/results/failure";

export interface Fitted {
  messages: ModelMessage[];
  /** Tells the user what the model was not shown. */
  note?: string;
}

const DROPPED = "[Removed to fit your context. Call the tool again if you need it.]";
const CUT =
  "\n[Cut off here to fit your context. Ask for a smaller part, and tell the user if you could not read all.]";

/**
 * Fits the exchanges, of which the last is the one under way, into a number of tokens. Old exchanges go first, then the oldest
 * results of this one, and last the end of the newest. A local server would instead cut the prompt without a word.
 */
export function fitExchanges(exchanges: readonly ModelMessage[][], budget: number): Fitted {
  const current = structuredClone(exchanges.at(-1) ?? []);
  let room = budget - estimateTokens(current);
  if (room >= 0) {
    const lastLeftOut = exchanges.slice(0, -1).findLastIndex((exchange) => {
      room -= estimateTokens(exchange);
      return room < 0;
    });
    const messages = exchanges.slice(lastLeftOut + 1).flat();
    return lastLeftOut < 0
      ? { messages }
      : { messages, note: "Earlier messages no longer fit in the model's context." };
  }

  const results = current.flatMap(({ role, content }) => (role === "tool" ? (content as ToolResultPart[]) : []));
  const fits = () => estimateTokens(current) <= budget;
  for (const { output } of results) {
    if (output.type !== "text" && output.type !== "error-text") continue;
    if (output === results.at(-1)?.output) {
      for (let kept = output.value; kept && !fits(); ) {
        kept = kept.slice(0, Math.floor(kept.length * 0.9)).toWellFormed();
        output.value = kept + CUT;
      }
    } else if (!fits() && output.value.length > DROPPED.length) output.value = DROPPED;
  }
  if (!fits()) throw new Failure("too-long", TOO_LONG, "settings");
  return {
    messages: current,
    note: "The model's context was too small for all that it read, so it was told to read less at a time.",
  };
}
