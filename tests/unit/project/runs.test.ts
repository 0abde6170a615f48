import { beforeEach, describe, expect, test, vi } from "vitest";
import { stepHistory } from "@/lib/project/actions/corrections";
import { choicesOf } from "@/lib/results/result";
import { serverSettings, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { toTicks } from "@/lib/timeline/snapshot";
import { joinWords, type Word } from "@/lib/transcript/word";
import { authorOf } from "@/tests/support/project/engine";
import { numberedTalk, PATIENCE, recordingOf, setUpProject } from "@/tests/support/project/rig";
import { makeClip, makeTrack, speak } from "@/tests/support/timeline";

const authors = (words: readonly Word[] = []) => [...new Set(words.map(authorOf))];
const german = () => ({ recordings: { a: numberedTalk(100, { language: "de" }) } });

beforeEach(async () => {
  await transcriptionSettings.update(transcriptionSettings.defaults);
  await serverSettings.update(serverSettings.defaults);
});

describe("a translation", () => {
  test("leaves the transcript and its corrections alone, finished or not", async () => {
    const { ask, text, session, cancelAfter, editor } = await setUpProject(german());
    await ask("transcribe my video");
    await ask("replace w3 with drei");
    const spoken = await text();
    cancelAfter(2);
    expect(await ask("translate my video to English")).toMatchObject({ code: "cancelled" });
    await ask("add captions");
    expect(JSON.stringify(editor.timeline)).not.toContain("en:");

    expect(await ask("translate my video to English")).toMatchObject({ data: { translation: true } });
    expect(await text()).toBe(spoken);
    const { translations } = await session.transcripts.words();
    expect(joinWords(translations.get("a")?.words.slice(2, 4) ?? [])).toBe("en:w2 en:w3");
  });

  test("becomes captions on a track of their own, with no language model", async () => {
    const { ask, editor } = await setUpProject(german());
    await ask("add captions");
    expect((await ask("/translate English")).text).toMatch(/^Added \d+ English captions/);
    const firstOfEach = editor.timeline.tracks.flatMap(({ clips }) => clips[0]?.text?.content.split(/\s/)[0] ?? []);
    expect(firstOfEach).toEqual(["en:w0", "w0"]);
    expect((await ask("/translate English")).text).toMatch(/^Already up to date/);
  });
});

describe("the chosen run", () => {
  test.each(["add captions", "transcribe my video", "transcribe the timeline", "remove the filler words"])(
    "goes on after Cancel for “%s”",
    async (request) => {
      const { ask, words, engine, cancelAfter } = await setUpProject(german());
      cancelAfter(2);
      await ask("transcribe in German with the base model");
      await ask(request);
      expect(authors(await words())).toEqual(["whisper-base de"]);
      expect(await words()).toHaveLength(200);
      expect(new Set(engine.heard.map(({ start }) => start)).size).toBe(engine.heard.length);
    },
  );

  test.each(["show me the transcript", "/read", "search for w1"])(
    "is not started or changed by “%s”",
    async (request) => {
      const { ask, engine, cancelAfter } = await setUpProject(german());
      cancelAfter(1);
      await ask("transcribe with the base model");
      const result = await ask(request);
      expect(result.status).toBe("done");
      expect(choicesOf(result).map(({ label }) => label)).toContain("Transcribe the timeline");
      expect(engine.orders).toHaveLength(1);
    },
  );

  test("is offered, not started, by showing a transcript that does not exist", async () => {
    const { ask, engine } = await setUpProject();
    expect(await ask("Show me the transcript")).toMatchObject({ code: "not-transcribed" });
    expect(engine.orders).toEqual([]);
  });

  test("stays while another is made, and when that is cancelled", async () => {
    const { ask, words, engine, cancelAfter } = await setUpProject(german());
    await ask("transcribe my video");
    cancelAfter(2);
    await ask("transcribe with the base model");
    await ask("add captions");
    expect(authors(await words())).toEqual(["whisper-small de"]);

    await ask("transcribe with the base model");
    expect(authors(await words())).toEqual(["whisper-base de"]);
    const { length } = engine.heard;
    await ask("transcribe with the small model");
    expect(authors(await words())).toEqual(["whisper-small de"]);
    expect(engine.heard).toHaveLength(length);
  });

  test("outlasts a change of the settings, until the user asks for those", async () => {
    const { ask, words, agent } = await setUpProject(german());
    await ask("transcribe my video in French");
    await transcriptionSettings.update({ model: "whisper-tiny" });
    const [again] = choicesOf(await ask("transcribe my video"));
    expect(authors(await words())).toEqual(["whisper-small fr"]);
    await agent.calls.call(again.tool, again.args);
    expect(authors(await words())).toEqual(["whisper-tiny fr"]);
    expect(choicesOf(await ask("transcribe my video"))).toMatchObject([{ tool: "find_speakers" }]);
  });

  test("is the one that a request made meanwhile waits for", async () => {
    const { agent, engine, editor } = await setUpProject({ ...german(), transcribed: true });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    engine.beforeWindow = () => held;
    engine.recordings.a = numberedTalk(100, { prefix: "neu" });
    const first = agent.send("transcribe with the base model");
    await vi.waitUntil(() => engine.orders.length, PATIENCE);
    const second = agent.send("add captions");
    await vi.waitUntil(() => agent.log.messages.length === 4, PATIENCE);
    release();
    await Promise.all([first, second]);
    expect(editor.timeline.tracks.find(({ kind }) => kind === "text")?.clips[0]?.text?.content).toMatch(/^neu0/);
  });

  test("sends nothing more to a server that was switched off", async () => {
    await serverSettings.update({ enabled: true, address: "https://speech.test/v1" });
    const { ask, agent, engine, cancelAfter, words } = await setUpProject(german());
    cancelAfter(1);
    await ask("transcribe my video");
    await serverSettings.update({ enabled: false });
    const refusal = await ask("add captions");
    expect(refusal).toMatchObject({ code: "server-off", text: expect.stringContaining("speech.test") });
    expect(engine.orders).toHaveLength(1);
    const [anew] = choicesOf(refusal);
    await agent.calls.call(anew.tool, anew.args);
    expect(authors(await words())).toEqual(["whisper-small de"]);
  });

  test("is replaced at the language model's wish only after a click", async () => {
    const { agent, approve, words, engine } = await setUpProject(german());
    await agent.calls.call("transcribe_video", { language: "de" }, { caller: "model" });
    const { length } = engine.heard;
    for (const tool of ["transcribe_video", "transcribe_timeline"]) {
      expect(await agent.calls.call(tool, { modelId: "base" }, { caller: "model" })).toMatchObject({
        status: "proposal",
      });
    }
    expect(engine.heard).toHaveLength(length);
    await approve();
    expect(authors(await words())).toEqual(["whisper-base de"]);
  });
});

describe("a recording that is partly in use", () => {
  const talk = numberedTalk(700);
  const using = (trimStart: number, duration: number) => ({
    recordings: { a: talk },
    tracks: [makeTrack("main", [makeClip({ trimStart, duration })])],
  });

  test.each([120.1, 297.3, 420.1, 601.2])(
    "has the windows of an unbroken run, when extended around %d s",
    async (start) => {
      const { ask, editor, engine, text } = await setUpProject(using(start, 4));
      await ask("transcribe the timeline");
      expect(engine.heard.length).toBeLessThanOrEqual(2);
      editor.record((scene) =>
        scene.edit(({ tracks }) =>
          Object.assign(tracks.main.elements[0], { trimStart: toTicks(start - 30), duration: toTicks(64) }),
        ),
      );
      await ask("transcribe the timeline");
      expect(await text()).not.toContain("garbled");
      await ask("transcribe a.mp4");

      const whole = await setUpProject(using(0, 700));
      await whole.ask("transcribe my video");
      const cuts = ({ heard }: typeof engine) => heard.map(({ start }) => start.toFixed(2)).sort();
      expect(cuts(engine)).toEqual(cuts(whole.engine));
    },
  );

  test("keeps words wherever it had them when it is transcribed in another way", async () => {
    const { ask, editor, session } = await setUpProject(using(100, 10));
    await ask("transcribe the timeline");
    editor.record((scene) =>
      scene.edit(({ tracks }) => Object.assign(tracks.main.elements[0], { trimStart: toTicks(500) })),
    );
    await ask("transcribe the timeline with the base model");
    const words = (await session.transcripts.words()).spoken.get("a")?.words;
    expect(authors(words)).toEqual(["whisper-base en"]);
    expect(words?.map(({ text }) => text)).toEqual(expect.arrayContaining(["w205", "w1005"]));
  });
});

describe("a passage that is heard again", () => {
  test("changes only when it is finished, and outlasts the rest of its transcript being made", async () => {
    const { ask, words, cancelAfter } = await setUpProject(german());
    cancelAfter(3);
    await ask("transcribe my video");
    cancelAfter(1);
    await ask("/retranscribe 0 to 50 with the base model");
    expect(authors(await words())).toEqual(["whisper-small de"]);
    await ask("/retranscribe 5 to 10 in French");
    await ask("transcribe my video");
    expect((await words()).filter(({ language }) => language === "fr")).toHaveLength(10);
    expect(await words()).toHaveLength(200);
  });
});

test("a passage is heard again in the language that its transcript was made in", async () => {
  const { ask, words } = await setUpProject(german());
  await ask("transcribe my video in French");
  await ask("/retranscribe 5 to 10 with the tiny model");
  expect(authors(await words())).toEqual(["whisper-small fr", "whisper-tiny fr"]);
});

test("a passage keeps its transcript's model and detection, whatever the settings say now", async () => {
  const { ask, words, engine } = await setUpProject(german());
  await ask("transcribe my video with the base model");
  await transcriptionSettings.update({ model: "whisper-tiny", language: "fr" });
  await ask("/retranscribe 5 to 10");
  expect(engine.orders).toHaveLength(2);
  expect(authors(await words())).toEqual(["whisper-base de"]);
});

test("hearing a passage again is undone and redone in its turn", async () => {
  const { ask, words, session, editor } = await setUpProject(german());
  await ask("add captions");
  const { timeline } = editor;
  await ask("/retranscribe 5 to 10 in French");
  expect((await session.run(stepHistory, "undo")).text).toBe("Undid the new transcription of the passage.");
  expect([authors(await words()), editor.timeline]).toEqual([["whisper-small de"], timeline]);
  await session.run(stepHistory, "redo");
  expect(authors(await words())).toEqual(["whisper-small de", "whisper-small fr"]);
  await ask("/uncorrect");
  await ask("/retranscribe 5 to 10 in French");
  expect(authors(await words())).toEqual(["whisper-small de", "whisper-small fr"]);
});

test("a passage gives way when the whole is asked for in another way by name", async () => {
  const { ask, words, engine } = await setUpProject(german());
  await ask("transcribe in German with the base model");
  await ask("/retranscribe 5 to 10 in French");
  await ask("transcribe my video");
  expect(authors(await words())).toEqual(["whisper-base de", "whisper-base fr"]);
  await ask("transcribe my video in German");
  expect(authors(await words())).toEqual(["whisper-base de"]);
  expect(engine.orders).toHaveLength(2);
});

test("of two cancelled runs, the longer is shown and the one asked for last goes on", async () => {
  const { ask, words, cancelAfter } = await setUpProject(german());
  cancelAfter(3);
  await ask("transcribe my video");
  cancelAfter(1);
  await ask("transcribe in French with the base model");
  expect(authors(await words())).toEqual(["whisper-small de"]);
  await ask("add captions");
  expect(authors(await words())).toEqual(["whisper-base fr"]);
  expect(await words()).toHaveLength(200);
});

describe("several files", () => {
  const recordings = { a: numberedTalk(60), b: numberedTalk(30), c: numberedTalk(30) };
  const clips = [
    makeClip({ duration: 60 }),
    makeClip({ assetId: "b", start: 60, duration: 30 }),
    makeClip({ assetId: "c", start: 90, duration: 30 }),
  ];

  test("have one question and one progress, which never falls", async () => {
    const { agent, session, engine, tasks } = await setUpProject({ recordings, tracks: [makeTrack("main", clips)] });
    engine.storedModels.clear();
    const shown: { fraction: number; detail?: string }[] = [];
    session.tasks.state.subscribe(() => {
      const { fraction, detail } = tasks()[0]?.progress ?? {};
      if (fraction !== undefined) shown.push({ fraction, detail });
    });
    const request = agent.send("transcribe the timeline");
    (await vi.waitUntil(() => tasks()[0]?.question, PATIENCE)).answer("whisper-base");
    await request;
    expect(new Set(engine.heard.map(({ assetId, recipe }) => `${assetId} ${recipe.model}`)).size).toBe(3);
    const fractions = shown.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(shown.find(({ detail }) => detail?.startsWith("2 of 3 files"))?.fraction).toBeGreaterThanOrEqual(0.5);
  });

  test("are all queued at once, so that they go on when the panel closes", async () => {
    const { agent, engine, close } = await setUpProject({ recordings, tracks: [makeTrack("main", clips)] });
    void agent.send("transcribe the timeline");
    await vi.waitUntil(() => engine.orders.length === 3, PATIENCE);
    close();
    await engine.whenIdle();
    expect(new Set(engine.heard.map(({ assetId }) => assetId)).size).toBe(3);
  });

  test("do not include music, which is never missing", async () => {
    const song = recordingOf([], { duration: 60, kind: "music" });
    const tracks = [makeTrack("main", [makeClip()]), makeTrack("bed", [makeClip({ assetId: "song", kind: "audio" })])];
    const { ask, engine, session } = await setUpProject({
      recordings: { a: recordingOf(speak("Hi."), { duration: 10 }), song },
      tracks,
    });
    expect((await ask("transcribe the timeline")).text).toContain("is music");
    expect(engine.heard.map(({ assetId }) => assetId)).toEqual(["a"]);
    expect((await session.transcripts.timeline()).missing).toEqual([]);
  });
});
