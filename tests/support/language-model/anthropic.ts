import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { argumentPieces, event, type Json, type Protocol, pieces } from "./protocol";

const named = (type: string, data: object = {}) => event({ type, ...data }, type);
const error = (type: string, message: string) => ({ type: "error", error: { type, message } });

export const anthropic: Protocol = {
  basePath: "/v1",
  chatPath: /^\/v1\/messages$/,
  keyOf: (headers) => headers["x-api-key"],
  wrongKey: () => ({ status: 401, body: error("authentication_error", "invalid x-api-key") }),
  error: (status, message) => error(status === 429 ? "rate_limit_error" : "invalid_request_error", message),
  models: (names) => ({ data: names.map((id) => ({ id, type: "model" })), has_more: false }),
  read({ system, messages, tools = [], max_tokens }, headers) {
    assert.equal(headers["anthropic-version"], "2023-06-01");
    assert.equal(headers["anthropic-dangerous-direct-browser-access"], "true");
    assert(max_tokens > 0, "max_tokens is required.");
    assert.equal(messages[0].role, "user");
    const idsOf = (message: Json, key: string) => message?.content.flatMap((block: Json) => block[key] ?? []) ?? [];
    messages.forEach((message: Json, index: number) => {
      assert.deepEqual(idsOf(messages[index + 1], "tool_use_id"), idsOf(message, "id"), "Results must follow calls.");
      for (const { type, text, input } of message.content) {
        if (type === "text") assert(text.trim(), "A text block must not be empty.");
        if (type === "tool_use") assert.equal(input?.constructor, Object, "A call's input must be an object.");
      }
    });
    return {
      system: system[0].text,
      messages: messages.flatMap(({ role, content }: Json) =>
        content.map((block: Json) =>
          block.type === "tool_result" ? { role: "tool", text: block.content } : { role, text: block.text ?? "" },
        ),
      ),
      tools: tools.map(({ name }: Json) => name),
    };
  },
  stream({ text, calls = [], tooLong }) {
    const blocks = [
      { start: { type: "text", text: "" }, deltas: pieces(text).map((text) => ({ type: "text_delta", text })) },
      ...calls.map(({ tool, args }) => ({
        start: { type: "tool_use", id: `toolu_${randomUUID()}`, name: tool, input: {} },
        deltas: argumentPieces(args).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      })),
    ].filter(({ deltas }) => deltas.length > 0);
    const stop_reason = tooLong ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
    return {
      events: [
        named("message_start", {
          message: { id: "msg_1", role: "assistant", content: [], usage: { input_tokens: 1 } },
        }),
        named("ping"),
        ...blocks.flatMap(({ start, deltas }, index) => [
          named("content_block_start", { index, content_block: start }),
          ...deltas.map((delta) => named("content_block_delta", { index, delta })),
          named("content_block_stop", { index }),
        ]),
      ],
      ending: [named("message_delta", { delta: { stop_reason }, usage: { output_tokens: 1 } }), named("message_stop")],
    };
  },
};
