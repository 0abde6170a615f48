import { describe, expect, test, vi } from "vitest";
import { placeCaptions } from "@/lib/project/actions/captions";
import { correctWords, stepCorrections } from "@/lib/project/actions/corrections";
import { cutWords } from "@/lib/project/actions/cuts";
import { importScript } from "@/lib/project/actions/import-script";
import { setRecordings } from "@/lib/project/actions/recordings";
import { placeSubtitles } from "@/lib/project/actions/subtitles";
import { exportData } from "@/lib/storage/backup";
import { sourceOf } from "@/lib/storage/project-key";
import { deleteTranscript } from "@/lib/storage/stored-data";
import { toSeconds } from "@/lib/timeline/snapshot";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import { PATIENCE, type Panel, recordingOf, setUpProject } from "@/tests/support/project/rig";
import { makeClip, makeTrack, speak } from "@/tests/support/timeline";

const HEARD =
  "welcome to the kitchen with katherine [1] today we are baking bred [1] zebras aside thank you for watching";
const SCRIPT =
  "Ada: Welcome to the kitchen, with Catherine!\nBob: Today we are baking bread. Do subscribe right now, everyone.\nAda: Thank you for watching.";
const SCRIPTED =
  "Welcome to the kitchen, with Catherine! Today we are baking bread. zebras aside Thank you for watching.";

const setUp = (tracks?: ReturnType<typeof makeTrack>[]) => {
  const recordings = { a: recordingOf(speak(HEARD)) };
  return setUpProject({ recordings, tracks, transcribed: true }).then((rig) => ({ ...rig, recordings }));
};

const questionOf = ({ tasks }: Pick<Panel, "tasks">) =>
  vi.waitUntil(() => tasks().find((task) => task.question)?.question, PATIENCE);

describe("a script on the transcript", () => {
  test("is one step with its speakers, is cuttable, and lists what was not heard", async () => {
    const { session, text, words, editor } = await setUp();
    const before = await words();
    expect(await session.run(importScript, { text: SCRIPT })).toMatchObject({
      text: "Imported the script, which changed 7 words. It names Ada and Bob. Kept 2 spoken words that it does not have. Left out 1 passage of it that was not heard.",
      data: { unsaid: [{ text: "Do subscribe right now, everyone.", assetId: "a", time: before[10].end }] },
    });
    expect(await text()).toBe(SCRIPTED);
    expect((await words()).map(({ speaker }) => speaker[0]).join("")).toBe("AAAAAABBBBBAAAAAA");
    expect((await session.run(importScript, { text: SCRIPT })).text).toMatch(/^The script changes nothing/);

    expect((await session.run(stepCorrections, "undo")).text).toBe("Undid the import of the script.");
    expect(await words()).toEqual(before);
    await session.run(stepCorrections, "redo");
    await session.run(cutWords, { words: [(await words())[5]], seen: editor.timeline });
    expect(await text()).toBe(SCRIPTED.replace("Catherine! ", ""));
  });

  test("outlives a transcription that mishears other words", async () => {
    const { session, text, ask, recordings, project } = await setUp();
    await session.run(importScript, { text: SCRIPT, asset: project.assets[0] });
    const later =
      "well come to the chicken with catherine today we um are making bread zebras aside thank you for washing";
    const old = recordings.a.words;
    const places = [0, 0.5, 1, 2, 3, 4, 5, 6, 7, 7.5, 8, 9, 10, 11, 12, 13, 14, 15, 16];
    recordings.a.words = speak(later).map((word, index) => {
      const start = old[Math.floor(places[index])].start + (places[index] % 1) * 0.4 + 0.03;
      return { ...word, start, end: start + 0.17, ...(word.text === "um" && { filler: true as const }) };
    });
    await ask("transcribe a.mp4 with the base model");
    expect(await text()).toBe(SCRIPTED.replace("we are", "we um are"));
  });

  test("for the timeline, it follows the clips' order and leaves alone what is trimmed away", async () => {
    const clips = [makeClip({ trimStart: 7, duration: 2 }), makeClip({ start: 2, duration: 2.4 })];
    const { session, text, project } = await setUp([makeTrack("main", clips)]);
    await session.run(importScript, { text: "Thank you for watching. Welcome to the kitchen, with Catherine!" });
    expect(await text()).toBe("Thank you for watching. Welcome to the kitchen, with Catherine!");
    const { words } = await session.transcripts.read({ asset: project.assets[0] });
    expect(words.slice(5, 11).map((word) => word.text)).toEqual(["Catherine!", "today", "we", "are", "baking", "bred"]);
  });

  test.each([
    ["keep", "Kathryn", "Cook"],
    ["replace", "Catherine!", "Ada"],
    ["cancel", "Kathryn", "Cook"],
  ])("asks before it changes a correction or a name: %s", async (answer, text, speaker) => {
    const rig = await setUp();
    const { session, words } = rig;
    await session.run(correctWords, { words: [sourceRangeOfWord((await words())[5])], text: "Kathryn" });
    await session.run(setRecordings, { assetIds: ["a"], speaker: "Cook" });
    const importing = session.run(importScript, { text: SCRIPT });
    const question = await questionOf(rig);
    expect(question.text).toMatch(/1 correction of yours: it has “Catherine!” for “Kathryn”.* “Ada” for “Cook”/);
    if (answer === "cancel") rig.tasks()[0].cancel();
    else question.answer(answer);
    await importing;
    expect((await words())[5]).toMatchObject({ text, speaker });
    expect((await words())[10].text).toBe(answer === "cancel" ? "bred" : "bread.");
  });

  test("for another recording, it changes nothing", async () => {
    const { session } = await setUp();
    const result = await session.run(importScript, { text: "Bob: The ship went to the end of the world." });
    expect(result).toMatchObject({ status: "failed", code: "other-recording" });
    const { steps, corrections, speakers } = (await session.transcripts.words()).edits;
    expect(steps.size + corrections.size + speakers.size).toBe(0);
  });

  test("leaves nothing of a deleted transcript in the chat or the export", async () => {
    const { agent, project } = await setUp();
    expect((await agent.calls.call("import_script", { text: SCRIPT })).status).toBe("done");
    expect(await (await exportData(project)).text()).toMatch(/zebras/);
    await deleteTranscript(sourceOf(project, "a"));
    expect(await (await exportData(project)).text()).not.toMatch(/zebras|katherine|bred/);
  });
});

describe("subtitles as captions", () => {
  const SRT =
    "1\n00:00:01,000 --> 00:00:03,000\n<i>Willkommen</i>\nin der Küche\n\n2\n00:00:02,000 --> 00:00:05,000\n[Musik]\n\n3\n00:01:00,000 --> 00:01:02,000\nEnde";
  const textsOf = ({ editor }: Awaited<ReturnType<typeof setUp>>, track = "Subtitles") =>
    editor.timeline.tracks.filter(({ name }) => name === track).flatMap(({ clips }) => clips);
  const shown = (clips: ReturnType<typeof textsOf>) =>
    clips.map(({ start, duration, text }) => [toSeconds(start), toSeconds(start + duration), text?.content]);

  test("keep their own times and lines, and need no transcript", async () => {
    const recordings = { a: recordingOf(speak(HEARD)) };
    const rig = { ...(await setUpProject({ recordings })), recordings };
    expect((await rig.session.run(placeSubtitles, { text: SRT })).text).toMatch(
      /Added 3 captions.* Left out 1 subtitle/,
    );
    expect(shown(textsOf(rig))).toEqual([
      [1, 2, "Willkommen\nin der Küche"],
      [2, 3, "Willkommen\nin der Küche\n[Musik]"],
      [3, 5, "[Musik]"],
    ]);
    expect(rig.engine.orders).toEqual([]);
  });

  test("of a recording follow its clips", async () => {
    const rig = await setUp([
      makeTrack("main", [
        makeClip({ trimStart: 3, duration: 0.5 }),
        makeClip({ start: 0.5, trimStart: 4, duration: 4 }),
      ]),
    ]);
    await rig.session.run(placeSubtitles, { text: SRT, asset: rig.project.assets[0] });
    expect(shown(textsOf(rig))).toEqual([[0, 1.5, "[Musik]"]]);
  });

  test.each(["keep", "replace"])("are asked about before captions go over them: %s", async (answer) => {
    const rig = await setUp();
    await rig.session.run(placeSubtitles, { text: SRT });
    const before = textsOf(rig);
    const adding = rig.session.run(placeCaptions, { changes: {} });
    (await questionOf(rig)).answer(answer);
    expect((await adding).text).toMatch(answer === "keep" ? /own track\.$/ : /in place of 3 subtitles/);
    expect(textsOf(rig)).toEqual(answer === "keep" ? before : []);
    const lowest = Math.max(...textsOf(rig, "Captions").map(({ text }) => text?.look.y ?? 0));
    expect(before.every(({ text }) => (text?.look.y ?? 0) > lowest + 100)).toBe(answer === "keep");
    expect((await rig.session.run(placeCaptions, { changes: {} })).text).toMatch(/^Already up to date/);
    await rig.editor.undo();
    expect([textsOf(rig), textsOf(rig, "Captions")]).toEqual([before, []]);
  });

  test("ask about captions that are there, and leave those up to date", async () => {
    const rig = await setUp();
    await rig.session.run(placeCaptions, { changes: {} });
    const adding = rig.session.run(placeSubtitles, { text: SRT });
    (await questionOf(rig)).answer("keep");
    await adding;
    expect(textsOf(rig)[0].text?.look.y).toBeLessThan((textsOf(rig, "Captions")[0].text?.look.y ?? 0) - 100);
    expect((await rig.session.run(placeCaptions, { changes: {} })).text).toMatch(/^Already up to date/);
  });
});
