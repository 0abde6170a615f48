import { expect, test, vi } from "vitest";
import { settleDefaultModel } from "@/lib/jobs/default-model";
import { makeRecipe } from "@/lib/jobs/recipe";
import { rememberDownloadRate } from "@/lib/jobs/speed";
import { deleteModel, markVerified } from "@/lib/models/model-store";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { numberedTalk, PATIENCE, setUpProject } from "../../support/project/rig";

async function firstUse(language: string, recording = numberedTalk(20, { language })) {
  const rig = await setUpProject({ recordings: { a: recording } });
  await transcriptionSettings.update({ model: "auto", offer: "done" });
  rig.engine.storedModels.clear();
  const result = rig.ask("transcribe a.mp4");
  async function answer(value: string) {
    const question = await vi.waitUntil(() => rig.tasks()[0]?.question, PATIENCE);
    question.answer(value);
    await vi.waitUntil(() => rig.tasks()[0]?.question !== question, PATIENCE);
    return question;
  }
  return { ...rig, result, answer };
}

test("Parakeet is asked for only once the language is known, with its time, its credit and the smaller models", async () => {
  const { answer, result, engine } = await firstUse("de");
  await rememberDownloadRate(10e6);
  expect((await answer("whisper-tiny")).options).toHaveLength(1);
  const { text, options } = await answer("parakeet");
  expect(text).toMatch(/in German.*2\.\d GB.*about 5 min.*NVIDIA.*CC BY 4\.0/);
  expect(options.map(({ value }) => value)).toEqual(["parakeet", "whisper-small", "whisper-base", "whisper-tiny"]);
  expect(await result).toMatchObject({ status: "done" });
  expect([...engine.storedModels]).toEqual(["whisper-tiny", "parakeet"]);
});

test("Japanese never asks for Parakeet", async () => {
  const { answer, result, engine } = await firstUse("ja");
  await answer("whisper-tiny");
  expect((await answer("whisper-small")).text).toMatch(/in Japanese. The Small/);
  expect(await result).toMatchObject({ status: "done" });
  expect(engine.storedModels.has("parakeet")).toBe(false);
});

test("a smaller model that is chosen becomes the default", async () => {
  const { answer, result, engine } = await firstUse("en");
  await answer("whisper-tiny");
  await answer("whisper-base");
  await result;
  expect(engine.heard.map(({ recipe }) => recipe.model)).toEqual(["whisper-base"]);
  expect((await transcriptionSettings.read()).model).toBe("whisper-base");
});

test.each([
  ["whisper-small", ["en", "ja"]],
  ["without", ["en"]],
])("another language later on asks for its model, and %s goes on from there", async (choice, languages) => {
  const recording = numberedTalk(100);
  for (const word of recording.words) if (word.start > 60) word.language = "ja";
  const { answer, result, words } = await firstUse("en", recording);
  await answer("whisper-tiny");
  await answer("parakeet");
  expect((await answer(choice)).options.map(({ value }) => value)).toEqual(["whisper-small", "without"]);
  expect(await result).toMatchObject({ status: "done" });
  expect([...new Set((await words()).map(({ language }) => language))]).toEqual(languages);
});

test("a named language or a translation settles the model, and the request's terms come first", async () => {
  await transcriptionSettings.update({ model: "auto", offer: "done", terms: ["Ann"] });
  const choices = [{}, { language: "de" }, { language: "zh-TW" }, { language: "yue" }, { translate: true }];
  const models = await Promise.all(choices.map(async (choice) => (await makeRecipe(choice)).model));
  expect(models).toEqual(["auto", "parakeet", "whisper-small", "whisper-large-v3-turbo", "whisper-small"]);
  expect((await makeRecipe({ terms: ["Bo"] })).terms).toEqual(["Bo", "Ann"]);
  await expect(makeRecipe({ model: "parakeet", language: "ja" })).rejects.toThrow(
    "does not know Japanese. Choose whisper-small",
  );
});

test("someone who had Small keeps it and is offered Automatic, but not someone who gets Small later", async () => {
  await transcriptionSettings.update({ model: "auto", offer: "unsettled" });
  await settleDefaultModel();
  await markVerified("whisper-small");
  expect(await settleDefaultModel()).toMatchObject({ model: "auto", offer: "done" });
  await transcriptionSettings.update({ offer: "unsettled" });
  expect(await settleDefaultModel()).toMatchObject({ model: "whisper-small", offer: "due" });
  await deleteModel("whisper-small");
});
