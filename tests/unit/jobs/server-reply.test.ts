import fc from "fast-check";
import { expect, test } from "vitest";
import { type Reply, toWords } from "@/lib/jobs/server/reply";
import { joinWords } from "@/lib/transcript/word";

const WINDOW = { start: 100, end: 110 };
const piece = (word: string, start: number, end: number) => ({ word, start, end });
const timed = (reply: Reply, language = "en") =>
  toWords(reply, WINDOW, language).map(({ text, start, end, measured }) => [text, start - 100, end - 100, measured]);

test("OpenAI's bare words get their punctuation from the text", () => {
  const text = " Well, it's well-known: $5.";
  const words = [piece("Well", 0, 1), piece("it's", 2, 3), piece("well", 3, 4), piece("known", 4, 5), piece("5", 6, 7)];
  expect(timed({ text, segments: [{ text, start: 0, end: 7 }], words })).toEqual([
    ["Well,", 0, 1, true],
    ["it's", 2, 3, true],
    ["well-known:", 3, 5, true],
    ["$5.", 6, 7, true],
  ]);
});

test("whisper.cpp's pieces are joined, across segments too, and punctuation takes no time", () => {
  const segments = [
    { text: " Norf", words: [piece(" Nor", 1, 2), { ...piece("f", 2, 3), probability: 0.25 }] },
    { text: "anger Abbey.", words: [piece("anger", 3, 4), piece(" Abbey", 5, 6), piece(".", 6, 9)] },
  ];
  const reply = { text: " Norf\nanger Abbey.\n", segments };
  expect(timed(reply)).toEqual([
    ["Norfanger", 1, 4, true],
    ["Abbey.", 5, 6, true],
  ]);
  expect(toWords(reply, WINDOW, "en")[0]?.confidence).toBe(0.25);
});

test("without word times, words are spread over their segment and marked so", () => {
  const segments = [
    { text: "One two.", start: 2, end: 4 },
    { text: "Six.", start: 8, end: 30 },
  ];
  expect(timed({ text: "One two. Six.", segments })).toEqual([
    ["One", 2, 3, false],
    ["two.", 3, 4, false],
    ["Six.", 8, 10, false],
  ]);
  expect(timed({ text: "Hello" })).toEqual([["Hello", 0, 10, false]]);
});

test("sound labels and text made up over silence are dropped, and the rest keeps its times", () => {
  const segments = [
    { text: " (upbeat music)", words: [piece(" (upbeat", 0, 1), piece(" music)", 1, 2)] },
    {
      text: " [BLANK_AUDIO] Um, hi.",
      words: [piece(" [BLANK_AUDIO]", 2, 3), piece(" Um,", 4, 5), piece(" hi.", 5, 6)],
    },
    { text: " Thank you.", no_speech_prob: 0.9, avg_logprob: -1.4 },
  ];
  expect(toWords({ text: "", segments }, WINDOW, "en")).toMatchObject([
    { text: "Um,", start: 104, filler: true },
    { text: "hi.", start: 105 },
  ]);
});

test("Japanese gets no spaces", () => {
  const segments = [{ text: "今日は" }, { text: "晴れです。" }];
  const words = toWords({ text: "今日は晴れです。", segments }, WINDOW, "ja");
  expect(joinWords([{ text: "はい。", spaceBefore: false }, ...words])).toBe("はい。今日は晴れです。");
});

test("whatever times a server gives, words are ordered and inside the window", () => {
  const time = fc.double({ min: -5, max: 40, noNaN: true });
  const pieces = fc.array(fc.record({ word: fc.stringMatching(/^[a-z]{1,6}$/), start: time, end: time }));
  fc.assert(
    fc.property(pieces, (words) => {
      const text = words.map(({ word }) => word).join(" ");
      const result = toWords({ text, words }, WINDOW, "en");
      expect(joinWords(result)).toBe(text);
      const times = [100, ...result.flatMap(({ start, end }) => [start, end]), 110];
      expect(times).toEqual(times.toSorted((a, b) => a - b));
    }),
  );
});
