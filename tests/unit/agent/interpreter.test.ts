import { describe, expect, it } from "vitest";
import { interpret } from "@/lib/agent/interpreter";
import { TOOLS } from "@/lib/agent/registry";
import { makeProject } from "@/tests/support/project/rig";

const project = makeProject(
  ["Interview.mp4", "Made in France.mp4", "timeline talk.wav"].map((name) => ({ id: name, name, type: "video" })),
);

function read(text: string) {
  const meaning = interpret(text, TOOLS, project);
  return "tool" in meaning ? { tool: meaning.tool.name, args: meaning.args } : meaning;
}

describe("the interpreter", () => {
  it.each([
    ["transcribe my video", {}],
    ["Could you please transcribe this for me?", {}],
    ["I need a transcript of the recording", {}],
    ["/transcribe", {}],
    [
      "transcribe Interview.mp4 in German with the base model",
      { assetId: "Interview.mp4", language: "de", modelId: "base" },
    ],
    [
      "transcribe the video interview using tiny, in Deutsch.",
      { assetId: "interview", language: "de", modelId: "tiny" },
    ],
    ["transcribe it with whisper large v3 turbo", { modelId: "whisper large v3 turbo" }],
    ["transcribe Made in France.mp4", { assetId: "Made in France.mp4" }],
    ['transcribe "made in france" in French', { assetId: "made in france", language: "fr" }],
    ["transcribe in English", { language: "en" }],
    ["transcribe my video in Klingon with the huge model", { language: "Klingon", modelId: "huge" }],
    ["transcribe my video again", { again: true }],
    ["retranscribe Interview.mp4", { assetId: "Interview.mp4", again: true }],
    ["transcribe Missing.mov", { assetId: "Missing.mov" }],
    ["translate Interview.mp4 to English", { assetId: "Interview.mp4", translate: true }],
    ["transcribe my video from German and translate it to English", { language: "de", translate: true }],
    [
      '/transcribe Interview.mp4 language=pt-BR terms="OpenCut, Ada Lovelace"',
      { assetId: "Interview.mp4", language: "pt-BR", terms: ["OpenCut", "Ada Lovelace"] },
    ],
    ['/transcribe_video assetId="42" translate=true', { assetId: "42", translate: true }],
  ])("reads %s", (text, args) => {
    expect(read(text)).toEqual({ tool: "transcribe_video", args });
  });

  it.each(TOOLS)("reaches $name by its example and by its command", ({ name, example, command, parameters }) => {
    const meaning = read(example);
    expect(meaning).toMatchObject({ tool: name });
    expect(parameters.strict().safeParse("args" in meaning && meaning.args).error).toBeUndefined();
    expect(TOOLS.filter((tool) => tool.name === name || tool.command.name === command.name)).toHaveLength(1);
  });

  it.each(["bake me a cake", "/nonsense", "help", "What can you do?"])("answers %s with what it can do", (text) => {
    expect(read(text)).toMatchObject({ help: true });
  });

  it("does not drop words that a command cannot use", () => {
    expect(read("/context now")).toEqual({ reply: "I cannot use “now”. /context takes no arguments." });
  });
});
