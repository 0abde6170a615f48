import { beforeEach, describe, expect, it, vi } from "vitest";
import { ModelNeededError, type TranscribeRequest } from "@/lib/jobs/transcriber";
import type { ModelId } from "@/lib/models/catalogue";
import type { Asset } from "@/lib/opencut/editor";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { setUpAgent } from "@/tests/support/agent";

const video = (id: string, name: string): Asset => ({ id, name, type: "video" });
const logo: Asset = { id: "logo", name: "Logo.png", type: "image" };
const several = [video("1", "take.mp4"), video("2", "TAKE.mp4"), video("take.mp4", "Other.mp4"), logo];

beforeEach(() => transcriptionSettings.update(transcriptionSettings.defaults));

describe("transcribe_video", () => {
  it("returns the sentences of the only asset with sound", async () => {
    const { agent } = setUpAgent({ assets: [logo, video("a", "Interview.mp4")] });
    expect(await agent.call("transcribe_video", {})).toMatchObject({
      data: {
        assetName: "Interview.mp4",
        language: "en",
        fullText: "Hello there. It costs ten dollars.",
        segmentCount: 2,
        segments: [
          { text: "Hello there.", start: 0, end: expect.closeTo(0.72) },
          { text: "It costs ten dollars.", start: 0.8, end: expect.closeTo(2.32) },
        ],
        duration: expect.closeTo(3.32),
      },
    });
  });

  it("gives the words as the user corrected them", async () => {
    const { agent } = setUpAgent();
    await agent.send("replace dollars with euros");
    expect(await agent.call("transcribe_video", {})).toMatchObject({
      data: { fullText: "Hello there. It costs ten euros." },
    });
  });

  it.each([
    ["take.mp4", "take.mp4"],
    ["TAKE.mp4", "2"],
    ["other.MP4", "take.mp4"],
  ])("finds %s by id, then by name, then in any case", async (assetId, found) => {
    const { agent } = setUpAgent({ assets: several });
    expect(await agent.call("transcribe_video", { assetId })).toMatchObject({ data: { assetId: found } });
  });

  it("asks which of several, keeping the other arguments", async () => {
    const { agent } = setUpAgent({ assets: several });
    const { choices } = await agent.call("transcribe_video", { language: "de" });
    expect(choices?.map(({ label }) => label)).toEqual(["take.mp4", "TAKE.mp4", "Other.mp4"]);
    expect(choices?.[1]).toMatchObject({ tool: "transcribe_video", args: { language: "de", assetId: "2" } });
  });

  it.each([
    [[], {}, "has no media yet"],
    [[logo], {}, "has only images"],
    [several, { assetId: "logo.png" }, "“Logo.png” is an image"],
    [several, { assetId: "nope" }, "no asset named “nope”"],
    [several, { assetId: "Take.mp4" }, "Several assets are named"],
    [several, { assetId: "1", language: "Klingon" }, "no language “Klingon”"],
    [several, { assetId: "1", modelId: "huge" }, "no model “huge”"],
    [several, { asset: "1" }, 'Unrecognized key: "asset"'],
  ])("returns an error, and starts no job (%#)", async (assets, args, error) => {
    const { agent, requests } = setUpAgent({ assets });
    expect(await agent.call("transcribe_video", args)).toMatchObject({
      ok: false,
      error: expect.stringContaining(error),
    });
    expect(requests).toEqual([]);
  });

  it("passes on the language, the model, the translation and all terms", async () => {
    await transcriptionSettings.update({ terms: ["OpenCut"] });
    const { agent, requests } = setUpAgent();
    await agent.call("transcribe_video", { language: "German", modelId: "base", translate: true, terms: ["Ada"] });
    expect(requests).toMatchObject([
      { language: "de", model: "whisper-base", translate: true, terms: ["OpenCut", "Ada"] },
    ]);
  });
});

describe("the first download", () => {
  async function askAbout(wanted: ModelId, args = {}) {
    const onTranscribe = ({ allowDownload }: TranscribeRequest) =>
      allowDownload || Promise.reject(new ModelNeededError(wanted));
    const { agent, requests } = setUpAgent({ onTranscribe });
    const result = agent.call("transcribe_video", args);
    const call = await vi.waitUntil(() => [...agent.live.calls.values()].find(({ question }) => question), 20_000);
    return { ...call, result, requests };
  }

  it("offers the smaller models, and makes the chosen one the default", async () => {
    const { question, result, requests } = await askAbout("whisper-small");
    expect(question?.options.map(({ label }) => label)).toEqual([
      "Download Small (967 MB)",
      "Download Base (290 MB)",
      "Download Tiny (151 MB)",
    ]);
    question?.answer("whisper-base");
    expect(await result).toMatchObject({ ok: true });
    expect(requests.at(-1)).toMatchObject({ model: "whisper-base", allowDownload: true });
    expect((await transcriptionSettings.read()).model).toBe("whisper-base");
  });

  it("warns about turbo, and downloads nothing on Cancel", async () => {
    const { question, cancel, result, requests } = await askAbout("whisper-large-v3-turbo", { modelId: "turbo" });
    expect(question?.text).toMatch(/1\.6 GB.*slower than real time/);
    cancel();
    expect(await result).toEqual({ ok: false, error: "Cancelled." });
    expect(requests.filter(({ allowDownload }) => allowDownload)).toEqual([]);
  });
});
