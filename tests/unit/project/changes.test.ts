import { describe, expect, test, vi } from "vitest";
import { EditorError } from "@/lib/opencut/editor-error";
import { correctWords, stepHistory } from "@/lib/project/actions/corrections";
import { cutWords, restoreCuts } from "@/lib/project/actions/cuts";
import { setRecordings } from "@/lib/project/actions/recordings";
import { exportData } from "@/lib/storage/backup";
import { importData } from "@/lib/storage/import";
import { awaitsClick } from "@/lib/storage/message";
import { sourceOf } from "@/lib/storage/project-key";
import { deleteProjectData, deleteTranscript, listStoredProjects } from "@/lib/storage/stored-data";
import { readQuote, sourceRangeOfWord } from "@/lib/transcript/excerpt";
import { numberedTalk, PATIENCE, recordingOf, setUpProject } from "@/tests/support/project/rig";
import { makeClip, makeTrack, speak } from "@/tests/support/timeline";

const talk = () => setUpProject({ recordings: { a: numberedTalk(10) }, transcribed: true });
const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

describe("changes in quick series", () => {
  test("are all made in order, though each was asked on the same old timeline", async () => {
    const { session, editor, words, text } = await talk();
    editor.beforeApply = () => pause(5);
    const [seen, all] = [editor.timeline, await words()];
    const cuts = [1, 7, 2, 16].map((index) => session.run(cutWords, { words: [all[index]], seen }));
    const correction = session.run(correctWords, { words: [sourceRangeOfWord(all[10])], text: "ten" });
    const undo = [session.run(stepHistory, "undo"), session.run(stepHistory, "undo")];
    expect((await Promise.all([...cuts, correction, ...undo])).map(({ status }) => status)).toEqual(
      Array(7).fill("done"),
    );
    expect(await text()).toBe("w0 w3 w4. w5 w6 w8 w9. w10 w11 w12 w13 w14. w15 w16 w17 w18 w19.");
  });

  test("do not wait for each other's save, and none is reported before its own", async () => {
    const { session, editor, words } = await talk();
    const saves: ((error?: Error) => void)[] = [];
    editor.beforeSave = () =>
      new Promise((resolve, reject) => saves.push((error) => (error ? reject(error) : resolve())));
    const [seen, all] = [editor.timeline, await words()];
    const cuts = [1, 7].map((index) => session.run(cutWords, { words: [all[index]], seen }));
    await vi.waitUntil(() => saves.length === 2, PATIENCE);
    saves[0]();
    saves[1](new EditorError("not-saved", "OpenCut could not save it."));
    expect(await Promise.all(cuts)).toMatchObject([{ status: "done" }, { code: "not-saved" }]);
  });

  test("are planned again when the user edits in the same moment", async () => {
    const { session, editor, words, text } = await talk();
    editor.beforeApply = async () => {
      editor.beforeApply = async () => {};
      editor.record((scene) => scene.cut([0, 2.4]));
    };
    await session.run(cutWords, { words: [(await words())[6]], seen: editor.timeline });
    expect(await text()).toMatch(/^w5 w7 w8/);
  });

  test("never cut another copy of a word that is gone", async () => {
    const tracks = [makeTrack("main", [makeClip({ duration: 2 }), makeClip({ start: 2, duration: 2 })])];
    const { session, editor, words, text } = await setUpProject({
      recordings: { a: numberedTalk(10) },
      transcribed: true,
      tracks,
    });
    const [seen, all] = [editor.timeline, await words()];
    const results = await Promise.all([1, 3, 1].map((index) => session.run(cutWords, { words: [all[index]], seen })));
    expect(results).toMatchObject([{ status: "done" }, { status: "done" }, { code: "gone" }]);
    expect(await text()).toBe("w0 w2 w4. w0 w1 w2 w3 w4.");
    expect(await session.run(restoreCuts, ["no such cut"])).toMatchObject({ code: "gone" });
  });
});

describe("a card", () => {
  test.each([
    ["after the change was written", "beforeSave", true],
    ["while the editor was working it out", "beforeApply", true],
    ["before a change that the editor then refused", "beforeApply", false],
  ] as const)("is right when the panel was closed %s", async (_, moment, isMade) => {
    const { ask, approve, editor, close, open } = await talk();
    await ask("/cut w3");
    let goOn: (() => void) | undefined;
    editor[moment] = () =>
      new Promise((resolve, reject) => (goOn = () => (isMade ? resolve() : reject(new EditorError("exporting", "")))));
    void approve();
    await vi.waitUntil(() => goOn, PATIENCE);
    close();
    const { lastCall } = open();
    await vi.waitUntil(() => lastCall() && lastCall().outcome !== "applying", PATIENCE);
    goOn?.();
    await vi.waitFor(() => expect(awaitsClick(lastCall())).toBe(!isMade), PATIENCE);
    expect(editor.plans).toHaveLength(Number(isMade));
  });

  test("is shared by two panels, and applied once when both click", async () => {
    const first = await talk();
    const second = first.open();
    await first.ask("/cut w3");
    await vi.waitUntil(() => second.lastCall()?.result, PATIENCE);
    const outcomes = await Promise.all([first.approve(), second.approve()]);
    expect(outcomes).toMatchObject([{ outcome: { status: "done" } }, { outcome: { status: "done" } }]);
    expect(first.editor.plans).toHaveLength(1);
    await second.agent.clear();
    await vi.waitUntil(() => first.agent.log.messages.length === 0, PATIENCE);
  });

  test("that another panel is at work on is neither run again nor called broken off", async () => {
    const { agent, engine, open } = await setUpProject();
    let release: (() => void) | undefined;
    engine.beforeWindow = () => new Promise((resolve) => (release = resolve));
    const request = agent.send("transcribe my video");
    await vi.waitUntil(() => release, PATIENCE);
    const other = open();
    await vi.waitUntil(() => other.agent.log.messages.length === 2, PATIENCE);
    release?.();
    await request;
    await vi.waitUntil(() => other.lastCall().result, PATIENCE);
    expect(other.agent.log.messages).toMatchObject([{ role: "user" }, { result: { status: "done" } }]);
    expect(engine.orders).toHaveLength(1);
  });

  test("shows later corrections", async () => {
    const { ask, session } = await talk();
    const found = await ask("search for w3");
    await ask("replace w2 with two");
    const match = found.status === "done" && found.data.matches[0];
    expect(readQuote(match, (await session.transcripts.words()).spoken)).toMatchObject({
      before: "w0 w1 two ",
      text: "w3",
    });
  });
});

describe("stored data", () => {
  test("holds no word of a deleted transcript, but the user's own", async () => {
    const words = speak("Um, zebra quokka narwhal. [3] Walrus ocelot ocelot gibbon.").map((word, at) => ({
      ...word,
      ...(at === 0 && { filler: true as const }),
    }));
    const {
      ask,
      approve,
      session,
      project,
      words: timelineWords,
    } = await setUpProject({ recordings: { a: recordingOf(words) } });
    for (const request of ["transcribe my video", "/show", "/read", "/search quo", "/pauses", "/retakes", "/fillers"])
      await ask(request);
    await approve();
    for (const request of [
      "/restore",
      "/keep 0:00-0:01",
      "/retranscribe 0 to 2 in German",
      "/correct 4 to 4.6 Seal",
      "add captions",
    ]) {
      expect((await ask(request)).status).not.toBe("failed");
    }
    await session.run(correctWords, { words: [sourceRangeOfWord((await timelineWords())[1])], text: "wombat" });
    const backup = await exportData(project);
    await deleteTranscript(sourceOf(project, "a"));
    const exported = await (await exportData(project)).text();
    expect(exported).not.toMatch(/zebra|quokka|narwhal|walrus|ocelot|gibbon/i);
    expect(exported).toMatch(/wombat/);
    await ask("transcribe my video");
    expect((await timelineWords()).map(({ text }) => text).slice(0, 4)).toEqual([
      "Zebra",
      "wombat",
      "narwhal.",
      "Seal",
    ]);
    expect(exported).toContain("Deleted with its transcript.");
    await importData(backup);
    expect(await (await exportData(project)).text()).not.toContain("Deleted with its transcript.");
  });

  test("is merged with a backup's corrections, names and undoing", async () => {
    const { ask, session, project, words } = await talk();
    for (const request of ["replace w1 with one", "replace w2 with two", "/track a.mp4 is Ben"]) await ask(request);
    const backup = await exportData(project);
    await deleteProjectData(project);
    await vi.waitUntil(async () => (await words()).length === 0, PATIENCE);
    await session.run(setRecordings, { assetIds: ["a"], speaker: "Ada" });
    expect(await importData(backup)).toEqual({
      added: { transcripts: 1, corrections: 2, messages: 6 },
      kept: { choices: 1 },
    });
    await vi.waitFor(
      async () => expect((await words()).slice(1, 3)).toMatchObject([{ text: "one", speaker: "Ada" }, { text: "two" }]),
      PATIENCE,
    );

    await ask("/uncorrect");
    await ask("replace w3 with three");
    expect((await importData(backup)).added).toEqual({});
    await pause(20);
    expect((await words()).slice(1, 4).map(({ text }) => text)).toEqual(["one", "w2", "three"]);
  });

  test("lists a project by its present names, with the time of its last use", async () => {
    const { editor, project } = await talk();
    editor.setProject({ projectName: "Episode 2", assets: [{ ...project.assets[0], name: "Intro.mp4" }] });
    const listed = async () => (await listStoredProjects()).find(({ projectId }) => projectId === project.projectId);
    const expected = { name: "Episode 2", usedAt: expect.closeTo(Date.now(), -5), assets: [{ name: "Intro.mp4" }] };
    await vi.waitFor(async () => expect(await listed()).toMatchObject(expected), PATIENCE);
  });

  test("on a full disk says so", async () => {
    const { session, words } = await talk();
    const [word] = await words();
    const full = vi.spyOn(session.transcripts, "edit").mockRejectedValue(new DOMException("", "QuotaExceededError"));
    expect(await session.run(correctWords, { words: [sourceRangeOfWord(word)], text: "x" })).toMatchObject({
      code: "storage-full",
      text: expect.stringContaining("The disk is full"),
    });
    full.mockRestore();
  });
});
