import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { defineTool, type Tool } from "@/lib/agent/tool";
import { done, propose } from "@/lib/results/result";
import { PATIENCE, setUpProject } from "@/tests/support/project/rig";

const toolThat = (parts: Pick<Tool, "run" | "apply" | "reviewed">) =>
  defineTool({
    name: "t",
    title: "",
    description: "",
    example: "",
    command: { name: "t" },
    phrases: [],
    parameters: z.object({}),
    ...parts,
  });

describe("the chat", () => {
  it("is stored in order for its own project, until it is cleared", async () => {
    const { agent, open } = await setUpProject();
    for (const text of ["/context", "bake a cake", "/fillers"]) await agent.send(text);
    expect(agent.log.messages.map(({ role }) => role)).toEqual(["user", "tool", "user", "assistant", "user", "tool"]);
    const [reopened, other] = [open().agent, (await setUpProject()).agent];
    await Promise.all([reopened.log.loaded, other.log.loaded]);
    expect(reopened.log.messages).toEqual(agent.log.messages);
    expect(other.log.messages).toEqual([]);

    await agent.clear();
    await reopened.log.read();
    expect(reopened.log.messages).toEqual([]);
  });

  it("takes up a transcription that the panel was closed in, but repeats nothing else", async () => {
    const { agent, engine, open, close } = await setUpProject();
    let release: (() => void) | undefined;
    engine.beforeWindow = () => new Promise((resolve) => (release = resolve));
    void agent.send("/transcribe");
    await vi.waitUntil(() => release, PATIENCE);
    close();
    const reopened = open();
    await vi.waitUntil(() => engine.orders.length === 2, PATIENCE);
    release?.();
    expect(await vi.waitUntil(() => reopened.lastCall().result, PATIENCE)).toMatchObject({ data: { assetId: "a" } });
    expect(engine.heard).toHaveLength(1);

    const run = vi.fn(() => new Promise<never>(() => {}));
    const changing = await setUpProject({ tools: [toolThat({ run })] });
    void changing.agent.send("/t");
    await vi.waitUntil(() => run.mock.calls.length, PATIENCE);
    changing.close();
    const again = changing.open();
    expect(await vi.waitUntil(() => again.lastCall()?.result, PATIENCE)).toMatchObject({ code: "panel-closed" });
    expect(run).toHaveBeenCalledOnce();
  });

  it("says so when the panel was closed before a request was answered", async () => {
    const { agent, open, close } = await setUpProject();
    close();
    await agent.log.add({ id: agent.log.nextId(), role: "user", text: "What is it about?" });
    const { log } = open().agent;
    await vi.waitUntil(() => log.messages.length === 2, PATIENCE);
    expect(log.messages[1]).toMatchObject({ role: "assistant", failure: { code: "panel-closed" } });
  });
});

describe("a change", () => {
  const changing = () => {
    const apply = vi.fn(async () => done("Done."));
    return { apply, tools: [toolThat({ run: async () => propose("Change it.", 1), apply })] };
  };

  it("is out of the reach of a tool's run, whoever calls it", async () => {
    const run = vi.fn<Tool["run"]>(async () => done("Looked."));
    await (await setUpProject({ tools: [toolThat({ run })] })).ask("/t");
    const context = run.mock.calls[0]?.[1];
    expect(Object.keys(context?.editor ?? {})).toEqual(["getContext", "getTimeline", "getAssetFile"]);
    expect(context).not.toHaveProperty("queue");
  });

  it("that the user asks for is made at once", async () => {
    const { apply, tools } = changing();
    expect(await (await setUpProject({ tools })).ask("/t")).toEqual(done("Done."));
    expect(apply).toHaveBeenCalledOnce();
  });

  it("that the model asks for waits for a click, and runs once on a double click", async () => {
    const { apply, tools } = changing();
    const { agent, approve, lastCall } = await setUpProject({ tools });
    await agent.calls.call("t", {}, { caller: "model" });
    expect(apply).not.toHaveBeenCalled();
    await Promise.all([approve(), approve()]);
    expect(apply).toHaveBeenCalledOnce();
    expect(lastCall().result).toEqual(done("Done."));
  });

  it("that the model asked for is still only proposed when the user tries it again", async () => {
    const { agent, lastCall, text } = await setUpProject({ transcribed: true });
    await agent.calls.call("replace_text", { find: 1 }, { caller: "model" });
    await agent.calls.rerun(lastCall().id, { args: { find: "dollars", replace: "euros" } });
    expect(agent.log.messages).toMatchObject([{ caller: "model", result: { status: "proposal" } }]);
    expect(await text()).toContain("dollars");
  });

  it("is applied as the user left it, again after a refusal, and never after that", async () => {
    const apply = vi.fn().mockRejectedValueOnce(new Error("Exporting.")).mockResolvedValue(done("Cut."));
    const tools = [toolThat({ run: async () => propose("Two cuts.", [1, 2]), apply, reviewed: true })];
    const { agent, ask, lastCall } = await setUpProject({ tools });
    await ask("/t");
    const { id } = lastCall();
    await agent.calls.approve(id, [2]);
    expect(lastCall().outcome).toMatchObject({ status: "failed", text: "Exporting." });
    for (const _ of [1, 2]) await agent.calls.approve(id, [2]);
    expect(apply.mock.calls.map(([data]) => data)).toEqual([[2], [2]]);

    await ask("/t");
    await agent.calls.dismiss(lastCall().id);
    await agent.calls.approve(lastCall().id, [1]);
    expect(apply).toHaveBeenCalledTimes(2);
  });
});
