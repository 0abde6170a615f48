import { beforeEach, describe, expect, it, vi } from "vitest";
import type { Asset } from "@/lib/opencut/editor";
import { CANCELLED, choicesOf } from "@/lib/results/result";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { PATIENCE, recordingOf, setUpProject } from "@/tests/support/project/rig";
import { makeTrack, speak } from "@/tests/support/timeline";

const video = (id: string, name: string): Asset => ({ id, name, type: "video" });
const logo: Asset = { id: "logo", name: "Logo.png", type: "image" };
const several = [video("1", "take.mp4"), video("2", "TAKE.mp4"), video("take.mp4", "Other.mp4"), logo];

function withAssets(assets: Asset[]) {
  const recordings = Object.fromEntries(
    assets.map(({ id }) => [id, recordingOf(speak("Hello there. It costs ten dollars."))]),
  );
  return setUpProject({ assets, recordings, tracks: [makeTrack("main", [])] });
}

beforeEach(() => transcriptionSettings.update(transcriptionSettings.defaults));

describe("transcribe_video", () => {
  it("returns the sentences of the only asset with sound", async () => {
    const { agent } = await withAssets([logo, video("a", "Interview.mp4")]);
    expect(await agent.calls.call("transcribe_video", {})).toMatchObject({
      text: "The transcript of “Interview.mp4”: English, 00:04, 2 segments.",
      detail: "(00:00 in the file) Hello there.\n(00:00 in the file) It costs ten dollars.",
      data: { assetId: "a", backend: "wasm" },
    });
  });

  it("gives the words as the user corrected them", async () => {
    const { agent } = await setUpProject({ transcribed: true });
    await agent.send("replace dollars with euros");
    expect(await agent.calls.call("transcribe_video", {})).toMatchObject({
      detail: expect.stringContaining("ten euros."),
    });
  });

  it.each([
    ["take.mp4", "take.mp4"],
    ["TAKE.mp4", "2"],
    ["other.MP4", "take.mp4"],
  ])("finds %s by id, then by name, then in any case", async (assetId, found) => {
    const { agent } = await withAssets(several);
    expect(await agent.calls.call("transcribe_video", { assetId })).toMatchObject({ data: { assetId: found } });
  });

  it("asks which of several, keeping the other arguments", async () => {
    const { agent } = await withAssets(several);
    const choices = choicesOf(await agent.calls.call("transcribe_video", { language: "de" }));
    expect(choices?.map(({ label }) => label)).toEqual(["take.mp4", "TAKE.mp4", "Other.mp4"]);
    expect(choices?.[1]).toMatchObject({ tool: "transcribe_video", args: { language: "de", assetId: "2" } });
  });

  it.each([
    [[], {}, "has no media yet"],
    [[logo], {}, "has only images"],
    [several, { assetId: "logo.png" }, "“Logo.png” is an image"],
    [several, { assetId: "nope" }, "no asset named “nope”"],
    [several, { assetId: "Take.mp4" }, "Several assets are named"],
    [several, { assetId: "1", language: "Klingon" }, "the language “Klingon”"],
    [several, { assetId: "1", modelId: "huge" }, "no model “huge”"],
    [several, { assetId: "1", modelId: "turbo", translate: true }, "cannot translate"],
    [several, { assetId: "1", language: "yue" }, "does not know Cantonese"],
    [several, { asset: "1" }, 'Unrecognized key: "asset"'],
  ])("returns an error, and starts no job (%#)", async (assets, args, error) => {
    const { agent, engine } = await withAssets(assets);
    expect(await agent.calls.call("transcribe_video", args)).toMatchObject({
      status: "failed",
      text: expect.stringContaining(error),
    });
    expect(engine.orders).toEqual([]);
  });

  it("passes on the language, the model, the translation and all terms", async () => {
    await transcriptionSettings.update({ terms: ["OpenCut"] });
    const { agent, engine } = await setUpProject();
    await agent.calls.call("transcribe_video", {
      language: "German",
      modelId: "base",
      translate: true,
      terms: ["Ada"],
    });
    expect(engine.orders.map(({ recipe }) => recipe)).toEqual([
      { language: "de", model: "whisper-base", translate: true, terms: ["Ada", "OpenCut"] },
    ]);
  });
});

describe("the first download", () => {
  async function askAbout(args = {}) {
    const { agent, engine, tasks } = await setUpProject();
    engine.storedModels.clear();
    const result = agent.calls.call("transcribe_video", args);
    const task = await vi.waitUntil(() => tasks().find(({ question }) => question), PATIENCE);
    return { ...task, result, agent, engine };
  }

  it("offers the smaller models, and makes the chosen one the default", async () => {
    const { question, result, engine } = await askAbout();
    expect(question?.options.map(({ label }) => label)).toEqual([
      "Download Small (967 MB)",
      "Download Base (290 MB)",
      "Download Tiny (151 MB)",
    ]);
    question?.answer("whisper-base");
    expect(await result).toMatchObject({ status: "done" });
    expect(engine.orders.at(-1)).toMatchObject({ recipe: { model: "whisper-base" }, agreed: ["whisper-base"] });
    expect((await transcriptionSettings.read()).model).toBe("whisper-base");
  });

  it("warns about turbo, and downloads nothing on Cancel", async () => {
    const { question, cancel, result, agent, engine } = await askAbout({ modelId: "turbo" });
    expect(question?.text).toMatch(/1\.6 GB.*six times as long/);
    cancel();
    expect(await result).toEqual(CANCELLED);
    expect(engine.storedModels.size).toBe(0);
    // A model that was turned down is not the recording's choice.
    engine.storedModels.add("whisper-small");
    expect(await agent.calls.call("transcribe_video", {})).toMatchObject({ status: "done" });
  });
});
