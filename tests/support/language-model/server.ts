import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { anthropic } from "./anthropic";
import { gemini } from "./gemini";
import { openai, openrouter } from "./openai";
import type { Prompt, Reply } from "./protocol";

export const PROTOCOLS = { openai, openrouter, anthropic, gemini };

export interface Step extends Reply {
  /** Answers with this status and message instead. */
  refuse?: { status: number; message: string; headers?: Record<string, string> };
  /** After the text and calls, the stream stays open, ends without its last events, or is torn off. */
  stream?: "hangs" | "ends early" | "breaks";
}

export type Script = Step | ((prompt: Prompt) => Step);

export const MODEL = "scripted-1";

/** A language model on loopback that speaks a provider's protocol and says what the test scripts. */
export async function startScriptedModel(provider: keyof typeof PROTOCOLS = "openai", key?: string) {
  const protocol = PROTOCOLS[provider];
  const queue: Script[] = [];
  let fallback: Script = { refuse: { status: 400, message: "The script has ended." } };
  /** Each chat request, with the size of its body in bytes. */
  const prompts: (Prompt & { bytes: number })[] = [];

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const send = (status: number, body: object, headers?: Record<string, string>) =>
      void response
        .writeHead(status, { "content-type": "application/json", "retry-after": "0", ...headers })
        .end(JSON.stringify(body));
    const { url = "", headers } = request;
    if (protocol.keyOf(headers) !== key) {
      const { status, body } = protocol.wrongKey(protocol.keyOf(headers));
      return send(status, body);
    }
    if (url.split("?")[0] === `${protocol.basePath}/models`) return send(200, protocol.models([MODEL]));
    if (!protocol.chatPath.test(url)) return send(404, protocol.error(404, "Not found."));

    let prompt: Prompt;
    try {
      prompt = protocol.read(await json(request), headers);
    } catch (error) {
      return send(400, protocol.error(400, String(error)));
    }
    prompts.push({ ...prompt, bytes: Number(headers["content-length"]) });
    const script = queue.shift() ?? fallback;
    const { refuse, stream, ...reply } = typeof script === "function" ? script(prompt) : script;
    if (refuse) return send(refuse.status, protocol.error(refuse.status, refuse.message), refuse.headers);

    const { events, ending } = protocol.stream(reply);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(events.join(""), () => {
      if (stream === "breaks") response.destroy();
      else if (stream !== "hangs") response.end(stream ? "" : ending.join(""));
    });
  }

  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${protocol.basePath}`;
  return {
    address,
    /** The values of the "language-model" settings that switch it on. */
    settings: { enabled: true, provider, address, model: MODEL, contextTokens: 128_000 },
    prompts,
    /** Adds the answers to the next requests, one each. */
    script: (...steps: Script[]) => void queue.push(...steps),
    /** Sets the answer to every request past the script. */
    always(step: Script) {
      fallback = step;
    },
    async close() {
      server.closeAllConnections();
      if (server.listening) await once(server.close(), "close");
    },
  };
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>;
