import type { ModelMessage } from "ai";
import { choicesOf } from "@/lib/results/result";
import { awaitsClick, type ChatMessage, type ToolMessage } from "@/lib/storage/message";

export interface Answer {
  id: string;
  tool: string;
  text: string;
  failed: boolean;
}

/** A call's result as the model reads it, with what the user has since made of a proposal. */
export function describeResult(call: Pick<ToolMessage, "result" | "outcome">): Pick<Answer, "text" | "failed"> {
  const { result, outcome } = call;
  if (!result || outcome === "applying") return { text: "Still running.", failed: false };
  if (result.status === "failed") {
    const choices = choicesOf(result)
      .map(({ label }) => JSON.stringify(label))
      .join(", ");
    return { text: choices ? `${result.text} The user sees buttons for: ${choices}.` : result.text, failed: true };
  }
  const text = [result.text, result.detail].filter(Boolean).join("\n");
  if (awaitsClick(call)) return { text: `Proposed, and not applied until the user clicks: ${text}`, failed: false };
  if (outcome === "dismissed") return { text: `The user dismissed this proposal: ${text}`, failed: false };
  return { text: outcome ? `The user applied it. ${outcome.text}` : text, failed: false };
}

export function toolAnswers(answers: readonly Answer[]): ModelMessage {
  return {
    role: "tool",
    content: answers.map(({ id, tool, text, failed }) => ({
      type: "tool-result",
      toolCallId: id,
      toolName: tool,
      output: { type: failed ? "error-text" : "text", value: text },
    })),
  };
}

/**
 * The chat as the model reads it, in exchanges that each begin with the user, as providers require. What a tool returned
 * stays a tool's result, so the words of a recording never pass for the user's.
 */
export function toExchanges(messages: readonly ChatMessage[]): ModelMessage[][] {
  const exchanges: ModelMessage[][] = [];
  messages.forEach((message, index) => {
    if (message.role === "user") {
      exchanges.push([{ role: "user", content: message.text }]);
    } else if (message.role === "assistant") {
      if (message.model && message.text.trim()) exchanges.at(-1)?.push({ role: "assistant", content: message.text });
    } else {
      const typed = messages[index - 1]?.role === "user";
      if (message.caller === "user" && !typed) exchanges.push([{ role: "user", content: "(I pressed a button.)" }]);
      // Nine letters and digits, which the strictest servers ask for.
      const id = `c${String(index).padStart(8, "0")}`;
      // A model may have sent anything, and providers take back only a proper name with an object.
      const tool = message.tool.replace(/[^\w-]/g, "_");
      const input = typeof message.args === "object" && message.args ? message.args : {};
      exchanges
        .at(-1)
        ?.push(
          { role: "assistant", content: [{ type: "tool-call", toolCallId: id, toolName: tool, input }] },
          toolAnswers([{ id, tool, ...describeResult(message) }]),
        );
    }
  });
  return exchanges;
}
