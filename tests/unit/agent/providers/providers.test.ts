import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { complete } from "@/lib/agent/providers/complete";
import { listModels } from "@/lib/agent/providers/list-models";
import { type Connection, KEY_PURPOSE, languageModelSettings, loadConnection } from "@/lib/agent/providers/settings";
import { testConnection } from "@/lib/agent/providers/test-connection";
import { saveKey } from "@/lib/storage/keys";
import { MODEL, type ScriptedModel, type Step, startScriptedModel } from "@/tests/support/language-model/server";
import { setUpProject } from "@/tests/support/project/rig";

const KEY = "secret-key-123";
const { signal } = new AbortController();

describe.each(["openai", "openrouter", "anthropic", "gemini"] as const)("%s", (provider) => {
  let model: ScriptedModel;
  let connection: Connection;
  const ask = (changes?: Partial<Connection>) =>
    complete(
      { ...connection, ...changes },
      { system: "Be brief.", messages: [{ role: "user", content: "Hi" }], signal },
    );

  beforeEach(async () => {
    model = await startScriptedModel(provider, KEY);
    connection = { ...model.settings, key: KEY };
    await languageModelSettings.update(model.settings);
    await saveKey(KEY_PURPOSE, model.address, KEY);
  });
  afterEach(() => model.close());

  it("lists the models that can chat, and passes the connection test", async () => {
    expect(await listModels(connection, signal)).toEqual([MODEL]);
    model.script({ calls: [{ tool: "report_ready", args: { ready: true } }] }, { text: "Ready!" });
    expect(await testConnection(connection, signal)).toEqual({ callsTools: true });
    expect(await testConnection(connection, signal)).toEqual({ callsTools: false });
  });

  it("takes turns of several steps, after a button and a stopped reply", async () => {
    const { agent } = await setUpProject({ transcribed: true });
    await agent.calls.call("echo_context", {});
    const calls = [
      { tool: "search_transcript", args: { query: "ten dollars" } },
      { tool: "read_transcript", args: {} },
    ];
    model.script(
      { text: "Let me look.", calls },
      { text: "At [00:01]." },
      { text: "Half", stream: "ends early" },
      { text: "Yes." },
    );
    for (const text of ["Where is the price?", "More?", "Sure?"]) await agent.send(text);

    expect(agent.log.messages.slice(1)).toMatchObject([
      { role: "user" },
      { text: "Let me look." },
      { tool: "search_transcript", result: { status: "done" } },
      { tool: "read_transcript", result: { status: "done" } },
      { text: "At [00:01].", model: MODEL },
      { role: "user" },
      { text: "Half", failure: { text: expect.stringContaining("broke") } },
      { role: "user" },
      { text: "Yes." },
    ]);
    expect(agent.log.messages.filter((message) => "failure" in message && message.failure)).toHaveLength(1);
    expect(model.prompts[1]?.messages.at(-1)).toEqual({
      role: "tool",
      text: expect.stringContaining("It costs ten dollars."),
    });
    expect(model.prompts[0]?.system).toMatch(/transcribe_video.*"a.mp4"/s);
  });

  it.each<[string, Step, RegExp]>([
    ["a rate limit", { refuse: { status: 429, message: "Slow down" } }, /rate limit\. Wait/],
    ["no credit", { refuse: { status: 402, message: "Insufficient credits" } }, /no credit left/],
    ["no tools", { refuse: { status: 400, message: "gemma does not support tools" } }, /cannot call tools/],
    [
      "no tools on a router",
      { refuse: { status: 404, message: "No endpoints found that support tool use." } },
      /cannot call tools/,
    ],
    ["an unknown model", { refuse: { status: 404, message: "model not found" } }, /no such model/],
    ["a full context", { refuse: { status: 400, message: "exceeds the context size" } }, /Set the context size/],
    ["an error that repeats the key", { refuse: { status: 500, message: `Oops for ${KEY}` } }, /\(500\): “Oops for …”/],
    ["a torn stream", { text: "Half", stream: "breaks" }, /connection broke/],
    ["a stream that ends early", { text: "Half", stream: "ends early" }, /connection broke/],
    ["a reply at the limit", { text: "Half", tooLong: true }, /cut off/],
  ])("explains %s", async (_name, step, message) => {
    model.always(step);
    await expect(ask()).rejects.toThrow(message);
  });

  it("explains a wrong key and a server that is down", async () => {
    await expect(ask({ key: "wrong" })).rejects.toThrow(/^[\d.:]+ did not accept the key/);
    await expect(listModels({ ...connection, key: "wrong" }, signal)).rejects.toThrow("did not accept the key");
    await model.close();
    await expect(ask()).rejects.toThrow("did not answer");
  });

  it("sends the key to no other address, by a redirect or a changed setting", async () => {
    const other = await startScriptedModel(provider, KEY);
    const path = { anthropic: "messages", gemini: "models/m:streamGenerateContent?alt=sse" }[provider as string];
    model.always({
      refuse: { status: 307, message: "", headers: { location: `${other.address}/${path ?? "chat/completions"}` } },
    });
    await expect(ask()).rejects.toThrow("did not answer");
    expect(other.prompts).toEqual([]);
    await languageModelSettings.update({ address: other.address });
    expect((await loadConnection())?.key).toBe("");
    await other.close();
  });
});

it("says how to let the extension in when Ollama refuses its origin", async () => {
  const model = await startScriptedModel();
  model.always({ refuse: { status: 403, message: "" } });
  await expect(testConnection({ ...model.settings, provider: "ollama", key: "" }, signal)).rejects.toThrow(
    "OLLAMA_ORIGINS",
  );
  await model.close();
});
