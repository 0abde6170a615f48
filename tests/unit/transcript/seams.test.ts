import { expect, test } from "vitest";
import { mendSeam } from "@/lib/transcript/seams";
import { asFirstWord, asLastWord } from "@/lib/transcript/without-fillers";
import { joinWords } from "@/lib/transcript/word";
import { speak } from "../../support/timeline";

test.each([
  ["a subject. [0.6] about girls", "a subject about girls"],
  ["a subject [0.4] About girls", "a subject about girls"],
  ["a subject. About girls", "a subject about girls"],
  ["a subject. [0.6] About girls", "a subject. About girls"],
  ["ask for Mary now", "ask for Mary now"],
  ["and so I went", "and so I went"],
  ["apples etc. are good", "apples etc. are good"],
  ["is it? yes really", "is it? yes really"],
])("%s, with an edge in the middle, reads %s", (text, mended) => {
  const words = speak(text);
  expect(joinWords(mendSeam(words.slice(0, 2), words.slice(2)).flat())).toBe(mended);
});

test("a sentence keeps its capital and its stop when its fillers are cut", () => {
  const words = speak("Um, today we, uh, cook, um.").map((word) => ({
    ...word,
    filler: /^u[mh]/i.test(word.text) || undefined,
  }));
  expect([1, 4].map((at) => asFirstWord(words, at, words[at].text))).toEqual(["Today", "cook,"]);
  expect([2, 4].map((at) => asLastWord(words, at, words[at].text))).toEqual(["we,", "cook."]);
});
