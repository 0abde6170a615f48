import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import type { ToolMessage } from "@/lib/agent/message";
import type { Orchestrator } from "@/lib/agent/orchestrator";
import { fail, propose, succeed } from "@/lib/agent/result";
import { defineTool, type Tool } from "@/lib/agent/tool";
import type { Plan } from "@/lib/timeline/plan";
import { setUpAgent } from "@/tests/support/agent";

const PATIENCE = 20_000;

const toolThat = (parts: Pick<Tool, "run" | "apply" | "confirm">) =>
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
const write: Tool["run"] = async (_args, { editor }) => succeed("Done.", await editor.apply({} as Plan));
const last = (agent: Orchestrator) => agent.log.messages.at(-1) as ToolMessage;

describe("the chat", () => {
  it("is stored in order for its own project, until it is cleared", async () => {
    const { agent, open } = setUpAgent();
    for (const text of ["/context", "bake a cake", "/transcribe"]) await agent.send(text);
    expect(agent.log.messages.map(({ role }) => role)).toEqual(["user", "tool", "user", "assistant", "user", "tool"]);
    const [reopened, other] = [open(), setUpAgent().agent];
    await vi.waitUntil(() => !reopened.log.loading && !other.log.loading, PATIENCE);
    expect(reopened.log.messages).toEqual(agent.log.messages);
    expect(other.log.messages).toEqual([]);

    await agent.clear();
    await reopened.log.load();
    expect(reopened.log.messages).toEqual([]);
  });

  it("takes up a transcription that the panel was closed in, but repeats no change", async () => {
    const never = new Promise<never>(() => {});
    const onTranscribe = vi.fn().mockReturnValueOnce(never);
    const { agent, open } = setUpAgent({ onTranscribe });
    void agent.call("transcribe_video", {});
    await vi.waitUntil(() => onTranscribe.mock.calls.length, PATIENCE);
    const reopened = open();
    expect(await vi.waitUntil(() => last(reopened)?.result, PATIENCE)).toMatchObject({ data: { segmentCount: 2 } });

    const run = vi.fn(() => never);
    const changing = setUpAgent({ tools: [toolThat({ run })] });
    void changing.agent.call("t", {});
    await vi.waitUntil(() => run.mock.calls.length, PATIENCE);
    const again = changing.open();
    expect(await vi.waitUntil(() => last(again)?.result, PATIENCE)).toEqual(
      fail("The panel was closed before this finished."),
    );
    expect(run).toHaveBeenCalledOnce();
  });

  it("leaves a quiet call out, unless it fails", async () => {
    const { agent } = setUpAgent();
    await agent.call("echo_context", {}, { quiet: true });
    await agent.call("transcribe_video", { assetId: "nope" }, { quiet: true });
    expect(agent.log.messages).toMatchObject([{ tool: "transcribe_video" }]);
  });
});

describe("a change", () => {
  it("is refused to the model, even by a tool that asks for no click", async () => {
    const { agent, plans } = setUpAgent({ tools: [toolThat({ run: write })] });
    expect(await agent.call("t", {}, { caller: "model" })).toEqual(
      fail("Only the user's click can change the project."),
    );
    expect(plans).toEqual([]);
  });

  it("that the model asks for runs once, on a double click too", async () => {
    const { agent, plans } = setUpAgent({ tools: [toolThat({ run: write, confirm: () => "Change it." })] });
    await agent.call("t", {}, { caller: "model" });
    expect(plans).toEqual([]);
    const { id } = last(agent);
    await Promise.all([agent.apply(id, undefined), agent.apply(id, undefined)]);
    expect(plans).toHaveLength(1);
    expect(last(agent).result).toMatchObject({ text: "Done." });
  });

  it("that the model asked for is still only proposed when the user tries it again", async () => {
    const { agent, plans } = setUpAgent();
    await agent.call("cut_words", { ranges: "soon" }, { caller: "model" });
    await agent.rerun(last(agent).id, { args: { ranges: [{ start: 0, end: 0.8 }], revision: "1" } });
    expect(agent.log.messages).toMatchObject([{ caller: "model", result: { proposal: true } }]);
    expect(plans).toEqual([]);
  });

  it("of the transcript by the model waits for a click, and its plain request gets the stored words", async () => {
    const { agent, requests } = setUpAgent();
    expect(await agent.call("transcribe_video", {}, { caller: "model" })).toMatchObject({ data: { segmentCount: 2 } });
    const result = agent.call("transcribe_video", { translate: true }, { caller: "model" });
    const question = await vi.waitUntil(() => [...agent.live.calls.values()][0]?.question, PATIENCE);
    expect(requests).toEqual([]);
    question.answer("again");
    await result;
    expect(requests).toMatchObject([{ translate: true }]);
  });

  it("is applied as the user left it, again after a refusal, and never after that", async () => {
    const apply = vi.fn().mockRejectedValueOnce(new Error("Exporting.")).mockResolvedValue(succeed("Cut.", null));
    const { agent } = setUpAgent({ tools: [toolThat({ run: async () => propose("Two cuts.", [1, 2]), apply })] });
    await agent.call("t", {});
    const { id } = last(agent);
    await agent.apply(id, [2]);
    expect(last(agent).outcome).toEqual(fail("Exporting."));
    for (const _ of [1, 2]) await agent.apply(id, [2]);
    expect(apply.mock.calls.map(([data]) => data)).toEqual([[2], [2]]);

    await agent.call("t", {});
    await agent.dismiss(last(agent).id);
    await agent.apply(last(agent).id, [1]);
    expect(apply).toHaveBeenCalledTimes(2);
  });
});
