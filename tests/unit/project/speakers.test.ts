import { beforeEach, describe, expect, test } from "vitest";
import { formatTranscript } from "@/lib/captions/formats";
import { deleteModel } from "@/lib/models/model-store";
import { VOICE_MODEL } from "@/lib/models/speaker-models";
import { stepHistory } from "@/lib/project/actions/corrections";
import { giveWords } from "@/lib/project/actions/speakers";
import { choicesOf } from "@/lib/results/result";
import { exportData } from "@/lib/storage/backup";
import { importData } from "@/lib/storage/import";
import { sourceOf } from "@/lib/storage/project-key";
import { TRACK } from "@/lib/storage/record-kinds";
import { put } from "@/lib/storage/records";
import { deleteProjectData, deleteTranscript } from "@/lib/storage/stored-data";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import { toParagraphs } from "@/lib/transcript/paragraphs";
import { joinWords } from "@/lib/transcript/word";
import { storeSpeakerModels } from "@/tests/support/project/engine";
import { numberedTalk, PATIENCE, type Panel, setUpProject } from "@/tests/support/project/rig";
import { inRotation } from "@/tests/support/speakers/made-up";
import { makeClip, makeTrack } from "@/tests/support/timeline";

/** Each turn is ten words. */
const talk = (people: number[], seconds = 30, prefix = "w") => ({
  ...numberedTalk(seconds, { prefix }),
  turns: inRotation(people, seconds),
});

/** Who speaks, one name for each change. */
const turnsOf = async ({ words }: Pick<Panel, "words">) =>
  (await words())
    .map(({ speaker }) => speaker.replace("Speaker ", ""))
    .filter((name, at, all) => name !== all[at - 1])
    .join(" ");

async function interview(people = [0, 1]) {
  const rig = await setUpProject({ recordings: { a: talk(people) } });
  await rig.ask("transcribe the timeline");
  return rig;
}

async function answer({ tasks }: Panel, value: string) {
  await expect.poll(() => tasks().some(({ question }) => question), PATIENCE).toBe(true);
  for (const { question } of tasks()) question?.answer(value);
}

beforeEach(async () => {
  await storeSpeakerModels();
  await transcriptionSettings.update(transcriptionSettings.defaults);
});

describe("finding speakers", () => {
  test("is only offered until the models are stored, and not at all once it is turned down", async () => {
    await deleteModel(VOICE_MODEL.id);
    const rig = await setUpProject({ recordings: { a: talk([0, 1]) } });
    expect(choicesOf(await rig.ask("transcribe a.mp4"))).toMatchObject([{ tool: "find_speakers" }]);
    await storeSpeakerModels();
    await transcriptionSettings.update({ findSpeakers: false });
    expect(choicesOf(await rig.ask("transcribe a.mp4"))).toEqual([]);
    expect(await turnsOf(rig)).toBe("1");
  });

  test("follows a transcription, and hears nothing twice when it is asked for again", async () => {
    const rig = await interview([0, 1, 2]);
    expect(await turnsOf(rig)).toBe("1 2 3 1 2 3");
    const { listened } = rig.engine;
    expect((await rig.ask("/speakers 2")).text).toBe("2 speakers: Speaker 1 and Speaker 2.");
    expect((await rig.ask("/speakers 5")).text).toMatch(/^3 speakers.*Only 3 voices could be told apart/);
    expect(rig.engine.listened).toBe(listened);
    for (const bad of ["0", "21", "1.5", "-2"])
      expect((await rig.ask(`/speakers ${bad}`)).text).toMatch(/from 1 to 20/);
  });

  test("leaves the transcript whole when it fails, and gives the cause when asked", async () => {
    const rig = await setUpProject({ recordings: { a: talk([0, 1]) } });
    rig.engine.beforeListening = () => Promise.reject(new Error("Out of memory."));
    const result = await rig.ask("transcribe the timeline");
    expect(result).toMatchObject({ status: "done", choices: [{ tool: "find_speakers" }] });
    expect(await rig.words()).toHaveLength(60);
    expect(await rig.ask("/speakers")).toMatchObject({ status: "failed", text: "Out of memory." });
  });

  test("stores nothing of a transcript that is deleted meanwhile", async () => {
    const rig = await setUpProject({ recordings: { a: talk([0, 1]) }, transcribed: true });
    rig.engine.beforeListening = () => deleteTranscript(sourceOf(rig.project, "a"));
    expect(await rig.ask("/speakers")).toMatchObject({ code: "deleted" });
    expect(await (await exportData(rig.project)).text()).not.toContain('"print"');
  });

  test("asks before it divides a recording that the user named as a whole", async () => {
    const rig = await setUpProject({ recordings: { a: talk([0, 1, 1]) }, transcribed: true });
    await rig.session.transcripts.edit([put(TRACK, "main", { speaker: "Ada" })]);
    await rig.ask("transcribe a.mp4");
    expect(await turnsOf(rig)).toBe("Ada");
    await Promise.all([rig.ask("/speakers"), answer(rig, "keep")]);
    expect(await turnsOf(rig)).toBe("Ada");
    await Promise.all([rig.ask("/speakers"), answer(rig, "divide")]);
    expect(await turnsOf(rig)).toBe("1 Ada 1 Ada");
  });
});

describe("a person", () => {
  test("keeps their name in a file that comes later, and in that file's own view", async () => {
    const rig = await setUpProject({ recordings: { a: talk([0, 1], 10), b: talk([2, 1], 10, "b") } });
    await rig.ask("transcribe the timeline");
    await rig.ask("Speaker 2 is Ada");
    rig.editor.record((scene) => scene.add(makeTrack("b", [makeClip({ assetId: "b", kind: "audio", start: 10 })])));
    await rig.ask("transcribe the timeline");
    expect(await turnsOf(rig)).toBe("1 Ada 3 Ada");
    expect((await rig.session.transcripts.read({ asset: rig.project.assets[1] })).speakers).toEqual([
      "Speaker 3",
      "Ada",
    ]);
  });

  test("is the same when the sound goes on on another track in mid-sentence", async () => {
    const tracks = [
      makeTrack("main", [
        makeClip({ duration: 6 }),
        makeClip({ start: 6, trimStart: 6, duration: 14, audible: false }),
      ]),
      makeTrack("sound", [makeClip({ kind: "audio", start: 6, trimStart: 6, duration: 14 })]),
    ];
    const rig = await setUpProject({ recordings: { a: talk([0, 1], 20) }, tracks });
    await rig.ask("transcribe the timeline");
    expect(await turnsOf(rig)).toBe("1 2 1 2");
  });

  test.for([
    ["as a third voice", [0, 7], [8, 1]],
    ["as the same voice", [0], [0]],
  ] as const)("has their own microphone, whose neighbour is heard %s", async ([, onA, onB]) => {
    const tracks = ["a", "b"].map((assetId) =>
      makeTrack(assetId, [makeClip({ assetId, kind: "audio", duration: 20 })]),
    );
    const microphone = (people: readonly number[], own: number) => ({
      ...talk([...people], 20),
      gainAt: (time: number) => (Math.floor(time / 5) % 2 === own ? 1 : 0.1),
    });
    const rig = await setUpProject({ recordings: { a: microphone(onA, 0), b: microphone(onB, 1) }, tracks });
    await rig.ask("transcribe the timeline");
    expect(await turnsOf(rig)).toBe("1 2 1 2");
  });
});

describe("what the user set", () => {
  async function edited() {
    const rig = await interview([0, 1, 2]);
    for (const request of ["Speaker 1 is Ada", "merge speaker 3 into ada", "give 0:05 to 0:07 to Cy"])
      await rig.ask(request);
    expect(await turnsOf(rig)).toBe("Ada Cy 2 Ada 2 Ada");
    return rig;
  }

  test("is undone and redone step by step", async () => {
    const rig = await edited();
    for (const expected of ["Ada 2 Ada 2 Ada", "Ada 2 3 Ada 2 3", "1 2 3 1 2 3"]) {
      expect((await rig.session.run(stepHistory, "undo")).text).toBe("Undid the change of speaker.");
      expect(await turnsOf(rig)).toBe(expected);
    }
    await rig.session.run(stepHistory, "redo");
    expect(await turnsOf(rig)).toBe("Ada 2 3 Ada 2 3");
  });

  test("outlives another count, another model, a deleted transcript and an import", async () => {
    const rig = await edited();
    for (const request of ["/speakers 1", "/speakers", "transcribe the timeline with the base model"])
      await rig.ask(request);
    expect(await turnsOf(rig)).toBe("Ada Cy 2 Ada 2 Ada");

    await deleteTranscript(sourceOf(rig.project, "a"));
    expect(await (await exportData(rig.project)).text()).not.toContain('"print"');
    await expect.poll(rig.words, PATIENCE).toEqual([]);
    await rig.ask("transcribe the timeline");
    expect(await turnsOf(rig)).toBe("Ada Cy 2 Ada 2 Ada");

    const backup = await exportData(rig.project);
    rig.close();
    await deleteProjectData(rig.project);
    await importData(backup);
    expect(await turnsOf(rig.open())).toBe("Ada Cy 2 Ada 2 Ada");
  });

  test("is not hidden by an older backup's name for the whole recording", async () => {
    const rig = await setUpProject({ recordings: { a: talk([0, 1, 1]) }, transcribed: true });
    await rig.ask("/track a.mp4 is Ada");
    const backup = await exportData(rig.project);
    await Promise.all([rig.ask("/speakers"), answer(rig, "divide")]);
    rig.close();
    expect(await importData(backup)).toMatchObject({ kept: { choices: 1 } });
    expect(await turnsOf(rig.open())).toBe("1 Ada 1 Ada");
  });

  test("includes the count", async () => {
    const rig = await interview([0, 1, 2]);
    await rig.ask("there are two speakers");
    await deleteTranscript(sourceOf(rig.project, "a"));
    await expect.poll(rig.words, PATIENCE).toEqual([]);
    await rig.ask("transcribe the timeline");
    expect((await rig.session.transcripts.timeline()).speakers).toHaveLength(2);
  });

  test("needs no models, and a name given before the voices are found goes to the one who says most", async () => {
    const rig = await setUpProject({ recordings: { a: talk([0, 1, 1]) }, transcribed: true });
    await rig.ask("Speaker 1 is Ada");
    const words = (await rig.words()).slice(12, 13).map(sourceRangeOfWord);
    await rig.session.run(giveWords, { words, name: "Ben" });
    const paragraphs = toParagraphs(await rig.words());
    expect(paragraphs.map(({ speaker, words }) => `${speaker} ${words[0].text}`)).toEqual([
      "Ada w0",
      "Ben w12",
      "Ada w13",
    ]);
    await rig.ask("/speakers");
    expect(await turnsOf(rig)).toBe("1 Ada Ben Ada 1 Ada");
  });

  test("follows a second renaming, and frees the first name", async () => {
    const rig = await edited();
    for (const request of ["rename Cy to Dee", "rename Ada to Cy", "Speaker 2 is Ada"]) await rig.ask(request);
    expect(await turnsOf(rig)).toBe("Cy Dee Ada Cy Ada Cy");
    expect(choicesOf(await rig.ask("rename Zed to Yan")).map(({ label }) => label)).toEqual(["Cy", "Dee", "Ada"]);
  });
});

describe("the speaker", () => {
  test("is in files, in searches and in what the language model reads", async () => {
    const rig = await interview();
    await rig.ask("Speaker 2 is Ada Lovelace");
    const words = await rig.words();
    expect(formatTranscript(words, "txt")).toContain("w9.\n\nAda Lovelace: w10 ");
    expect(formatTranscript(words, "vtt")).toContain("<v Ada Lovelace>w10 ");
    expect((await rig.ask("/search ada: w1")).text).toBe("10 matches for “w1” by Ada Lovelace.");
    expect((await rig.ask("/search w1")).text).toBe("11 matches for “w1”.");
  });

  test("can be cut, or kept alone, and the others keep their numbers", async () => {
    const rig = await interview([0, 1, 2]);
    const all = await rig.words();
    await rig.ask("Speaker 1 is Ada");
    await rig.ask("Cut everything Ada says");
    await rig.approve();
    expect(await rig.text()).toBe(joinWords(all.filter(({ speaker }) => speaker !== "Speaker 1")));
    expect(await turnsOf(rig)).toBe("2 3 2 3");
    const struck = listCuts(await rig.session.transcripts.timeline()).flatMap(({ words }) => words);
    expect(struck.map(({ speaker }) => speaker)).toEqual(Array(20).fill("Ada"));
    await rig.ask("keep only what speaker 3 says");
    await rig.approve();
    expect(await turnsOf(rig)).toBe("3");
  });
});
