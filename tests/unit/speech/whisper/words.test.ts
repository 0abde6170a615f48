import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findModel } from "@/lib/models/catalogue";
import { alignWords } from "@/lib/speech/align";
import { findLanguage, LANGUAGES, languageName } from "@/lib/speech/languages";
import { beforeLoop, fillGap } from "@/lib/speech/repeats";
import { splitWords } from "@/lib/speech/split-words";
import { checkHesitations } from "@/lib/speech/whisper/hesitations";
import { mergeFrames } from "@/lib/speech/whisper/merge-frames";
import { Vocabulary } from "@/lib/speech/whisper/vocabulary";
import { joinWords, type Word } from "@/lib/transcript/word";
import { readHubModel } from "../../../support/whisper/hub-model";

const spoken = (text: string, from = 0): Word[] =>
  text.split(" ").map((word, index) => ({
    text: word,
    start: from + index,
    end: from + index + 1,
    spaceBefore: true,
    confidence: 1,
    language: "en",
    measured: true,
  }));

describe("splitting tokens into words", async () => {
  const vocabulary = new Vocabulary(await readHubModel("whisper-tiny", "int8"));
  const tokensOf = (text: string) => vocabulary.prompt("en", "transcribe", text).slice(1, -4);

  test.each([
    ["en", "Well, it's $3.50 - really?", ["Well,", "it's", "$3.50 -", "really?"]],
    ["fr", "Il dit « oui » ?", ["Il", "dit", "« oui » ?"]],
    ["zh", "我们今天用iPhone拍摄。", ["我们", "今天", "用", "iPhone", "拍摄。"]],
    ["ja", "彼は「東京」へ行く。", ["彼", "は", "「東京」", "へ", "行く。"]],
    ["th", "วันนี้อากาศดี", ["วัน", "นี้", "อากาศ", "ดี"]],
  ])("%s", (language, text, expected) => {
    const words = splitWords(vocabulary.pieces(tokensOf(text)), language);
    expect(words.map((word) => word.text)).toEqual(expected);
    expect(joinWords(words)).toBe(text);
    expect(words[0].spaceBefore).toBe(["en", "fr"].includes(language));
  });

  test("a space inside Japanese goes, and one beside Latin letters stays", () => {
    const words = splitWords(vocabulary.pieces(tokensOf("それでは、 東京 です Open Cut")), "ja");
    expect(joinWords(words)).toBe("それでは、東京です Open Cut");
  });

  test("a character that the text stops inside is dropped", () => {
    expect(joinWords(splitWords(vocabulary.pieces(tokensOf("我们鱻").slice(0, -1)), "zh"))).toBe("我们");
  });
});

test("whatever the attention, words are in order, apart, and inside the audio", () => {
  const unit = fc.float({ min: 0, max: 1, noNaN: true });
  const row = (length: number) =>
    fc.array(unit, { minLength: length, maxLength: length }).map((values) => Float32Array.from(values));
  fc.assert(
    fc.property(fc.array(row(40), { maxLength: 12 }), row(80), (shares, sound) => {
      const words = shares.map((_, at) => ({ text: "a", spaceBefore: true, fromToken: at, toToken: at + 1 }));
      const times = alignWords(
        words,
        shares,
        sound,
        sound.map((value) => 60 * value),
      );
      expect(times).toHaveLength(words.length);
      for (const [at, { start, end }] of times.entries()) {
        expect(start).toBeGreaterThanOrEqual(times[at - 1]?.end ?? 0);
        expect(end).toBeGreaterThan(start);
        expect(end).toBeLessThanOrEqual(0.8);
      }
    }),
  );
});

test("merging joins alike neighbours, and leaves the padding", () => {
  const states = Float32Array.of(1, 0, 3, 0, 0, 1, 0, 1, 0, 1, 0, 1);
  expect(mergeFrames({ states, sizes: [1, 1, 1, 1, 1, 9], audible: 5 }, 2)).toEqual({
    states: Float32Array.of(2, 0, 0, 1, 0, 1),
    sizes: [2, 3, 9],
    audible: 2,
  });
});

test("a loop is cut after its first round, and an earlier real repetition is kept", () => {
  expect(joinWords(beforeLoop(spoken(`no no no he said ${"thank you ".repeat(9)}thank`)))).toBe(
    "no no no he said thank you",
  );
});

test("words found in a gap do not repeat their neighbours", () => {
  const words = [...spoken("we went"), ...spoken("at noon", 10)];
  expect(joinWords(fillGap(words, spoken("went to town at", 3)))).toBe("we went to town at noon");
});

test("a hesitation with no sound under it goes, with its commas", () => {
  const sound = new Float32Array(700).fill(1, 100, 200).fill(1, 500, 600);
  const passage = { start: 0, end: 7, samples: new Float32Array(7 * 16_000), sound };
  const words = checkHesitations(spoken("Um, take the, uh, red, um, one"), passage);
  expect(joinWords(words)).toBe("Take the red, um, one");
  expect(words.filter(({ filler }) => filler).map(({ start }) => start)).toEqual([5]);
});

test("every language and model is found by its names", () => {
  for (const code of LANGUAGES) expect(findLanguage(languageName(code).toUpperCase())).toBe(code);
  expect(["Deutsch", "pt-BR", "mandarin", "Klingon"].map(findLanguage)).toEqual(["de", "pt", "zh", undefined]);
  expect(["Base", "openai/whisper-tiny", "turbo", "huge"].map((name) => findModel(name)?.label)).toEqual([
    "Base",
    "Tiny",
    "Large v3 Turbo",
    undefined,
  ]);
});
