import "fake-indexeddb/auto";
import { describe, expect, it } from "vitest";
import { type CallEnvironment, callTool } from "@/lib/agent/call-tool";
import { interpret } from "@/lib/agent/interpreter";
import { TOOLS } from "@/lib/agent/registry";
import type { Success } from "@/lib/agent/result";
import type { Tool } from "@/lib/agent/tool";
import { readTranscript } from "@/lib/agent/tools/transcript/read-transcript";
import { readerOf } from "@/lib/agent/tools/transcript/reader";
import { NoSoundError, type TranscribeRequest } from "@/lib/jobs/transcriber";
import type { ProjectContext } from "@/lib/opencut/editor";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import type { Track } from "@/lib/timeline/snapshot";
import { mergeRanges, wordsIn } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords, type Word } from "@/lib/transcript/word";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const DURATION = 3600;

/** A project whose hour-long assets say these words once they are transcribed. Null has no sound. */
function setUp(recordings: Record<string, Word[] | null>, tracks: Track[]) {
  const assets = Object.keys(recordings).map((id) => ({ id, name: `${id}.mp4`, type: "video", duration: DURATION }));
  const project = { origin: "https://editor.test", projectId: crypto.randomUUID(), assets } as ProjectContext;
  const timeline = makeTimeline(tracks);
  const requests: TranscribeRequest[] = [];
  const done = new Map<string, TimeRange[]>();
  const read = async ({ assetId }: { assetId: string }) => {
    const covered = done.get(assetId);
    const words = covered?.flatMap((range) => wordsIn(recordings[assetId] ?? [], range));
    const complete = covered?.[0]?.start === 0 && covered[0].end >= DURATION;
    return words && { ...makeSource(words, { duration: DURATION }), covered, complete, notices: [] };
  };
  const transcriber = {
    read,
    subscribe() {},
    async transcribe(request: TranscribeRequest) {
      const { assetId } = request.source;
      requests.push(request);
      if (assetId === "broken") throw new Error("The file is empty.");
      if (!recordings[assetId]) throw new NoSoundError();
      done.set(
        assetId,
        mergeRanges([...(done.get(assetId) ?? []), ...(request.only ?? [{ start: 0, end: DURATION }])]),
      );
      return read(request.source);
    },
  };
  const environment = {
    editor: { getContext: async () => project, getTimeline: async () => timeline, getAssetFile: async () => null },
    transcriber,
    settings: transcriptionSettings.defaults,
    caller: "user",
    signal: new AbortController().signal,
    progress() {},
  } as unknown as CallEnvironment;
  const call = (request: string, changes: Partial<CallEnvironment> = {}) => {
    const { tool, args } = interpret(request, TOOLS, project) as { tool: Tool; args: unknown };
    return callTool(tool, args, { ...environment, ...changes });
  };
  return {
    requests,
    environment,
    call,
    async ask(request: string) {
      const result = await call(request);
      return result.ok ? result.text : result.error;
    },
    text: async () => joinWords((await readerOf({ ...environment, project }).timeline(timeline)).words),
  };
}

const whole = (assetId = "a", id = "main") =>
  makeTrack(id, [makeClip({ assetId, name: `${assetId}.mp4`, duration: DURATION })]);

describe("transcribe_timeline", () => {
  it("does only the minutes in use of a long recording, and only once", async () => {
    const clips = [makeClip({ trimStart: 600, duration: 60 }), makeClip({ start: 60, trimStart: 670, duration: 20 })];
    const { ask, requests } = setUp({ a: speak("Unused. [600] In use.") }, [makeTrack("main", clips)]);
    expect(await ask("transcribe the timeline")).toContain("2 words");
    await ask("/timeline");
    expect(requests.map(({ only }) => only)).toEqual([[{ start: 595, end: 695 }]]);
  });

  it("passes over a video without sound for good, and never opens a muted one", async () => {
    const muted = makeTrack("muted", [makeClip({ assetId: "c", audible: false })]);
    const { ask, requests } = setUp({ a: speak("Hello."), b: null, c: [] }, [whole("b", "over"), whole(), muted]);
    await ask("/timeline");
    expect(await ask("/timeline")).toContain("“b.mp4” is ignored");
    expect(requests.map(({ source }) => source.assetId)).toEqual(["b", "a"]);
  });

  it("names the file that cannot be read, and the way past it", async () => {
    const { ask } = setUp({ a: speak("Hello."), broken: [] }, [whole("broken", "over"), whole()]);
    expect(await ask("/timeline")).toMatch(/^“broken\.mp4” was not transcribed.*mute its clips.*The file is empty/);
    expect(await ask("/timeline language=klingon")).toMatch(/^Whisper has no language/);
  });

  it("does it again in a language that is asked for", async () => {
    const { ask, requests } = setUp({ a: speak("Hallo.") }, [whole()]);
    await ask("/timeline");
    await ask("transcribe the timeline in German with the base model");
    expect(requests.at(-1)).toMatchObject({ language: "de", model: "whisper-base" });
  });

  it("says so when nothing makes a sound", async () => {
    expect(await setUp({ a: [] }, []).ask("/timeline")).toContain("Nothing on the timeline makes a sound");
  });
});

describe("reading and searching", () => {
  const sentences = Array.from({ length: 400 }, (_, index) => `Point number ${index} is made.`);
  const long = () => setUp({ a: speak(sentences.join(" ")) }, [whole()]);

  it("gives every sentence once, in parts that fit the model", async () => {
    const { environment } = long();
    const writer = { maxInputCharacters: 4000, write: async () => "" };
    const read: string[] = [];
    for (let args: unknown = {}; args; ) {
      const result = await callTool(readTranscript, args, { ...environment, caller: "model", writer });
      if (!result.ok) throw new Error(result.error);
      read.push(...result.data.lines.map(({ text }) => text));
      args = result.choices?.[0]?.args;
      expect(result.text.length).toBeLessThan(2200);
      expect(result.text).toContain(args ? `call read_transcript with ${JSON.stringify(args)}` : "That is all");
    }
    expect(read).toEqual(sentences);
  });

  it("reads a stretch with times to cite, and says where the words end", async () => {
    const { ask } = long();
    expect(await ask("read 1:01 to 1:02")).toMatch(/^\[01:00\] 60-61.9\d Point number 30 is made.\nThat is all/);
    expect(await ask("/read 50:00 to 51:00")).toBe("Nothing is said in that stretch. The last word is at 13:19.");
  });

  it("finds timeline times, or those of the file when nothing is on the timeline", async () => {
    const recordings = { a: speak("[10] We love crème brûlée a lot.") };
    const moved = makeTrack("main", [makeClip({ start: 70, trimStart: 10 })]);
    expect(await setUp(recordings, [moved]).ask("find CREME BRULEE")).toMatch(
      /\[01:10\] 70.8-71.5\d We love «crème brûlée» a lot\./,
    );
    expect(await setUp(recordings, []).ask("/search brulee")).toContain("(00:11 in the file)");
  });

  it("says how many matches it left out, and goes on from there", async () => {
    const { call, ask } = long();
    const first = (await call("/search number")) as Success<{ matches: unknown[] }>;
    const shown = first.data.matches.length;
    expect(first.text).toContain(`Not shown: ${400 - shown} more`);
    expect(await ask(`/search number start=${first.choices?.[0]?.args.start}`)).toContain(`${400 - shown} matches`);
  });

  it("refuses to search other languages by meaning", async () => {
    const { ask } = setUp({ a: speak("Zehn Euro im Monat.", { language: "de" }) }, [whole()]);
    expect(await ask("where do I talk about pricing?")).toContain("English only");
  });
});

describe("corrections", () => {
  it("are made, undone and redone in order", async () => {
    const { ask, text } = setUp({ a: speak("I love open cut. Open cut is three.") }, [whole()]);
    await ask("/timeline");
    expect(await ask("replace open cut with OpenCut")).toContain("in 2 places");
    await ask("/correct 2.7 to 3.2 free.");
    expect(await text()).toBe("I love OpenCut. OpenCut is free.");
    await ask("/uncorrect");
    expect(await text()).toBe("I love OpenCut. OpenCut is three.");
    await ask("undo the last correction");
    expect(await ask("/uncorrect")).toBe("There is no correction to undo.");
    await ask("/uncorrect redo");
    expect(await text()).toBe("I love OpenCut. OpenCut is three.");
  });

  it("wait for a click when the model asks", async () => {
    const { ask, call, text } = setUp({ a: speak("Pay Ada.") }, [whole()]);
    await ask("/timeline");
    expect(await call("/replace Ada with Eve", { caller: "model" })).toMatchObject({ proposal: true });
    expect(await text()).toBe("Pay Ada.");
  });

  it("do not mix two speakers' words", async () => {
    const recordings = { a: speak("One two three."), b: speak("Four five.", { start: 0.1 }) };
    const { ask, text } = setUp(recordings, [whole(), whole("b", "mic")]);
    await ask("/timeline");
    await ask("Speaker 2 is Ada");
    expect(await ask("/correct 0 to 2 Six")).toContain("Several people speak");
    await ask("/correct 0 to 2 Six seven. trackId=Ada");
    await ask("treat a.mp4 as music");
    expect(await text()).toBe("Six seven.");
  });
});

it("transcribes a passage again from the quiet before it to the quiet after it", async () => {
  const clip = makeClip({ start: 100, duration: DURATION });
  const { ask, requests } = setUp({ a: speak("one two three four", { pace: 1 }) }, [makeTrack("main", [clip])]);
  await ask("/timeline");
  expect(await ask("transcribe 1:41 to 1:43 again in German")).toBe("It now reads: two three");
  expect(requests.at(-1)).toMatchObject({ language: "de", only: [{ start: 0.9, end: 2.9 }] });
});

it("listens again to a stretch in which nothing was heard", async () => {
  const clip = makeClip({ start: 100, trimStart: 10, duration: 1000, rate: 2 });
  const { ask, call, requests } = setUp({ a: speak("[10] Hello.") }, [makeTrack("main", [clip])]);
  await ask("/timeline");
  const result = await call("/retranscribe 110 to 115 with the base model");
  expect(requests.at(-1)?.only).toEqual([{ start: 30, end: 40 }]);
  expect(result.choices?.[0]?.args).toEqual({ start: 110, end: 115 });
  expect(await ask("/retranscribe 0 to 50")).toBe("No recording plays from 00:00 to 00:50.");
});
