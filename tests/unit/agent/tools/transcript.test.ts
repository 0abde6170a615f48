import { describe, expect, it } from "vitest";
import type { ReadData } from "@/lib/agent/tools/transcript/read-transcript";
import { choicesOf, type Done } from "@/lib/results/result";
import type { Track } from "@/lib/timeline/snapshot";
import { readExcerpt } from "@/lib/transcript/excerpt";
import type { Word } from "@/lib/transcript/word";
import type { Recording } from "@/tests/support/project/engine";
import { setUpProject } from "@/tests/support/project/rig";
import { makeClip, makeTrack, speak } from "@/tests/support/timeline";

const DURATION = 900;

/** A project whose assets say these words. Null has no sound. */
async function setUp(
  said: Record<string, Word[] | null>,
  tracks: Track[],
  more: Parameters<typeof setUpProject>[0] = { transcribed: true },
) {
  const recordings = Object.entries(said).map(([id, words]): [string, Recording] => [
    id,
    { words: words ?? [], duration: DURATION, kind: id === "broken" ? id : words ? "speech" : "soundless" },
  ]);
  const rig = await setUpProject({ recordings: Object.fromEntries(recordings), tracks, ...more });
  async function ask(request: string) {
    const result = await rig.ask(request);
    return (result.status !== "failed" && result.detail) || result.text;
  }
  return { ...rig, ask, call: rig.ask, orders: rig.engine.orders };
}

const whole = (assetId = "a", id = "main") =>
  makeTrack(id, [makeClip({ assetId, name: `${assetId}.mp4`, duration: DURATION })]);

describe("transcribe_timeline", () => {
  it("does only the minutes in use of a long recording, and only once", async () => {
    const clips = [makeClip({ trimStart: 600, duration: 60 }), makeClip({ start: 60, trimStart: 670, duration: 20 })];
    const { ask, orders, engine } = await setUp({ a: speak("Unused. [600] In use.") }, [makeTrack("main", clips)], {});
    expect(await ask("transcribe the timeline")).toContain("2 words");
    await ask("/timeline");
    expect(orders).toHaveLength(1);
    expect(engine.heard.filter(({ start, end }) => end <= 600 || start >= 690)).toEqual([]);
  });

  it("passes over a video without sound for good, and never opens a muted one", async () => {
    const muted = makeTrack("muted", [makeClip({ assetId: "c", audible: false })]);
    const { ask, orders } = await setUp(
      { a: speak("Hello."), b: null, c: [] },
      [whole("b", "over"), whole(), muted],
      {},
    );
    await ask("/timeline");
    expect(await ask("/timeline")).toContain("“b.mp4” is ignored");
    expect(orders.map(({ file }) => file.name)).toEqual(["a"]);
  });

  it("names the file that cannot be read, and the way past it", async () => {
    const { ask } = await setUp({ a: speak("Hello."), broken: [] }, [whole("broken", "over"), whole()], {});
    expect(await ask("/timeline")).toMatch(/^“broken\.mp4” was not transcribed.*mute its clips.*The file is empty/);
    expect(await ask("/timeline language=klingon")).toMatch(/^No speech model has the language/);
  });

  it("does it again in a language that is asked for", async () => {
    const { ask, orders } = await setUp({ a: speak("Hallo.") }, [whole()]);
    await ask("/timeline");
    await ask("transcribe the timeline in German with the base model");
    expect(orders.at(-1)?.recipe).toMatchObject({ language: "de", model: "whisper-base" });
  });

  it("says so when nothing makes a sound", async () => {
    expect(await (await setUp({ a: [] }, [makeTrack("main", [])])).ask("/timeline")).toContain(
      "Nothing on the timeline makes a sound",
    );
  });
});

describe("reading and searching", () => {
  const sentences = Array.from({ length: 400 }, (_, index) => `Point number ${index} is made.`);
  const long = (more = {}) => setUp({ a: speak(sentences.join(" ")) }, [whole()], { transcribed: true, ...more });

  it("gives every sentence once, in parts that fit the model", async () => {
    const { agent, session } = await long({
      openWriter: async () => ({ maxInputCharacters: 4000, write: async () => "" }),
    });
    const { spoken } = await session.transcripts.words();
    const read: string[] = [];
    for (let args: unknown = {}; args; ) {
      const result = (await agent.calls.call("read_transcript", args, { caller: "model" })) as Done<ReadData>;
      read.push(...result.data.lines.map(({ text }) => readExcerpt(text, spoken)));
      args = result.choices?.[0]?.args;
      expect(result.detail?.length).toBeLessThan(2200);
      expect(result.detail).toContain(args ? `call read_transcript with ${JSON.stringify(args)}` : "That is all");
    }
    expect(read).toEqual(sentences);
  });

  it("reads a stretch with times to cite, and says where the words end", async () => {
    const { ask } = await long();
    expect(await ask("read 1:01 to 1:02")).toMatch(/^\[01:00\] 60-61.9\d Point number 30 is made.\nThat is all/);
    expect(await ask("/read 50:00 to 51:00")).toBe("Nothing is said in that stretch. The last word is at 13:19.");
  });

  it("finds timeline times, or those of the file when nothing is on the timeline", async () => {
    const recordings = { a: speak("[10] We love crème brûlée a lot.") };
    const moved = makeTrack("main", [makeClip({ start: 70, trimStart: 10 })]);
    expect(await (await setUp(recordings, [moved])).ask("find CREME BRULEE")).toMatch(
      /\[01:10\] 70.8-71.5\d We love «crème brûlée» a lot\./,
    );
    expect(await (await setUp(recordings, [makeTrack("main", [])])).ask("/search brulee")).toContain(
      "(00:11 in the file)",
    );
  });

  it("says how many matches it left out, and goes on from there", async () => {
    const { call } = await long();
    const first = (await call("/search number")) as Done<{ matches: unknown[] }>;
    const shown = first.data.matches.length;
    expect(first.detail).toContain(`Not shown: ${400 - shown} more`);
    expect((await call(`/search number start=${first.choices?.[0]?.args.start}`)).text).toContain(
      `${400 - shown} matches`,
    );
  });

  it("refuses to search other languages by meaning", async () => {
    const { ask } = await setUp({ a: speak("Zehn Euro im Monat.", { language: "de" }) }, [whole()]);
    expect(await ask("where do I talk about pricing?")).toContain("English only");
  });
});

describe("corrections", () => {
  it("are made, undone and redone in order", async () => {
    const { ask, text } = await setUp({ a: speak("I love open cut. Open cut is three.") }, [whole()]);
    await ask("/timeline");
    expect(await ask("replace open cut with OpenCut")).toContain("in 2 places");
    await ask("/correct 2.7 to 3.2, free.");
    expect(await text()).toBe("I love OpenCut. OpenCut is free.");
    await ask("/uncorrect");
    expect(await text()).toBe("I love OpenCut. OpenCut is three.");
    await ask("undo the last correction");
    expect(await ask("/uncorrect")).toBe("There is no correction to undo.");
    await ask("/uncorrect redo");
    expect(await text()).toBe("I love OpenCut. OpenCut is three.");
  });

  it("wait for a click when the model asks", async () => {
    const { ask, agent, text } = await setUp({ a: speak("Pay Ada.") }, [whole()]);
    await ask("/timeline");
    expect(await agent.calls.call("replace_text", { find: "Ada", replace: "Eve" }, { caller: "model" })).toMatchObject({
      status: "proposal",
    });
    expect(await text()).toBe("Pay Ada.");
  });

  it("do not mix two speakers' words", async () => {
    const recordings = { a: speak("One two three."), b: speak("Four five.", { start: 0.1 }) };
    const { ask, text } = await setUp(recordings, [whole(), whole("b", "mic")]);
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
  const { ask, orders } = await setUp({ a: speak("one two three four", { pace: 1 }) }, [makeTrack("main", [clip])]);
  await ask("/timeline");
  expect(await ask("transcribe 1:41 to 1:43 again in German")).toBe("It now reads: two three");
  expect(orders.at(-1)?.recipe).toMatchObject({ language: "de", passages: [{ start: 0.9, end: 2.9 }] });
});

it("listens again to a stretch in which nothing was heard", async () => {
  const clip = makeClip({ start: 100, trimStart: 10, duration: 400, rate: 2 });
  const { ask, call, orders } = await setUp({ a: speak("[10] Hello.") }, [makeTrack("main", [clip])]);
  await ask("/timeline");
  const result = await call("/retranscribe 110 to 115 with the base model");
  expect(orders.at(-1)?.recipe.passages).toEqual([{ start: 30, end: 40 }]);
  expect(choicesOf(result)[0]?.args).toEqual({ start: 110, end: 115 });
  expect(await ask("/retranscribe 0 to 50")).toBe("No recording plays from 00:00 to 00:50.");
});
