import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { argumentPieces, event, type Json, type Protocol, pieces } from "./protocol";

const chunk = (delta: object, finish_reason: string | null = null) =>
  event({ id: "chatcmpl-1", object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] });

export const openai: Protocol = {
  basePath: "/v1",
  chatPath: /^\/v1\/chat\/completions$/,
  keyOf: ({ authorization }) => authorization?.replace(/^Bearer /, ""),
  wrongKey: (key) => ({
    status: 401,
    body: { error: { message: `Incorrect API key provided: ${key}.`, code: "invalid_api_key" } },
  }),
  error: (_status, message) => ({ error: { message, type: "invalid_request_error", param: null, code: null } }),
  models: (names) => ({ object: "list", data: names.map((id) => ({ id, object: "model" })) }),
  read({ messages, tools = [], stream }) {
    assert.equal(stream, true);
    const open = new Set<string>();
    for (const { role, tool_calls = [], tool_call_id } of messages) {
      if (role === "tool") assert(open.delete(tool_call_id), "A tool message must answer a call.");
      else assert.equal(open.size, 0, "Every tool call must be answered.");
      for (const call of tool_calls) open.add(call.id);
    }
    assert.equal(open.size, 0, "Every tool call must be answered.");
    return {
      system: messages.find(({ role }: Json) => role === "system").content,
      messages: messages
        .filter(({ role }: Json) => role !== "system")
        .map(({ role, content }: Json) => ({ role, text: content ?? "" })),
      tools: tools.map((tool: Json) => tool.function.name),
    };
  },
  stream: ({ text, calls = [], tooLong }) => ({
    events: [
      chunk({ role: "assistant", content: "" }),
      ...pieces(text).map((content) => chunk({ content })),
      ...calls.flatMap(({ tool, args }, index) => [
        chunk({ tool_calls: [{ index, id: randomUUID(), type: "function", function: { name: tool, arguments: "" } }] }),
        ...argumentPieces(args).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ],
    ending: [chunk({}, tooLong ? "length" : calls.length > 0 ? "tool_calls" : "stop"), "data: [DONE]\n\n"],
  }),
};

/** OpenAI's protocol under another path, with comments in the stream and the status as an error's code. */
export const openrouter: Protocol = {
  ...openai,
  basePath: "/api/v1",
  chatPath: /^\/api\/v1\/chat\/completions$/,
  wrongKey: () => ({ status: 401, body: { error: { code: 401, message: "Invalid credentials" } } }),
  error: (code, message) => ({ error: { code, message } }),
  models: (names) => ({
    data: [
      ...names.map((id) => ({ id, supported_parameters: ["tools"] })),
      { id: "no-tools", supported_parameters: [] },
    ],
  }),
  stream(reply) {
    const { events, ending } = openai.stream(reply);
    return { events: [": OPENROUTER PROCESSING\n\n", ...events], ending };
  },
};
