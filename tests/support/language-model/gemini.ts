import assert from "node:assert/strict";
import { event, type Json, type Protocol, pieces } from "./protocol";

const SIGNATURE = "c2lnbmF0dXJl";

const chunk = (parts: object[], finishReason?: string) =>
  event({ candidates: [{ index: 0, content: { role: "model", parts }, finishReason }] });
const error = (code: number, message: string) => ({
  error: { code, message, status: code === 429 ? "RESOURCE_EXHAUSTED" : "INVALID_ARGUMENT" },
});

export const gemini: Protocol = {
  basePath: "/v1beta",
  chatPath: /^\/v1beta\/models\/[\w.-]+:streamGenerateContent\?alt=sse$/,
  keyOf: (headers) => headers["x-goog-api-key"],
  wrongKey: () => ({ status: 400, body: error(400, "API key not valid. Please pass a valid API key.") }),
  error,
  models: (names) => ({
    models: [
      ...names.map((name) => ({ name: `models/${name}`, supportedGenerationMethods: ["generateContent"] })),
      { name: "models/embedding", supportedGenerationMethods: ["embedContent"] },
    ],
  }),
  read({ systemInstruction, contents, tools = [] }) {
    assert.equal(contents[0].role, "user");
    const turnStart = contents.findLastIndex(({ role, parts }: Json) => role === "user" && "text" in parts[0]);
    contents.forEach(({ parts }: Json, index: number) => {
      const calls = parts.filter((part: Json) => part.functionCall);
      const answers = contents[index + 1]?.parts.filter((part: Json) => part.functionResponse) ?? [];
      assert.equal(answers.length, calls.length, "Responses must follow calls.");
      if (index > turnStart && calls[0]) assert.equal(calls[0].thoughtSignature, SIGNATURE, "A signature is missing.");
    });
    return {
      system: systemInstruction.parts[0].text,
      messages: contents.flatMap(({ role, parts }: Json) =>
        parts.map(({ text = "", functionResponse }: Json) =>
          functionResponse
            ? { role: "tool", text: functionResponse.response.content }
            : { role: role === "model" ? "assistant" : role, text },
        ),
      ),
      tools: tools[0]?.functionDeclarations.map(({ name }: Json) => name) ?? [],
    };
  },
  stream: ({ text, calls = [], tooLong }) => ({
    events: [
      ...pieces(text).map((text) => chunk([{ text }])),
      ...calls.map(({ tool, args }) => chunk([{ functionCall: { name: tool, args }, thoughtSignature: SIGNATURE }])),
    ],
    ending: [chunk([{ text: "" }], tooLong ? "MAX_TOKENS" : "STOP")],
  }),
};
