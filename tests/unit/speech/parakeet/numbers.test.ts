import { expect, test } from "vitest";
import { writeNumbers } from "@/lib/speech/parakeet/numbers";
import { joinWords } from "@/lib/transcript/word";
import { speak } from "../../../support/timeline";

test.each([
  ["in twenty twenty one, we", "in 2021, we"],
  ["Nineteen eighty-four and nineteen oh five", "1984 and 1905"],
  ["two thousand and nine", "2009"],
  ["fifteen point one percent.", "15.1%."],
  ["zero point two five per cent", "0.25%"],
  ["six hundred twenty seven thousand people", "627,000 people"],
  ["a hundred and fifty", "150"],
  ["a hundred percent", "100%"],
  ["two point five million dollars", "$2.5 million"],
  ["forty million", "40 million"],
  ["one million two hundred thousand", "1,200,000"],
  ["fifteen hundred dollars", "$1,500"],
  ["the twenty first of May", "the 21st of May"],
  ["twenty, thirty", "20, 30"],
  ["between one hundred and two hundred", "between 100 and 200"],
  ["ten thousand Maniacs", "10,000 Maniacs"],
])("%s is written %s", (spoken, written) => {
  expect(joinWords(writeNumbers(speak(spoken)))).toBe(written);
});

test.each([
  "one of them",
  "two or three days",
  "at ten thirty",
  "a hundred times",
  "fifty-fifty",
  "a twenty second clip",
  "a ten-year-old",
  "at one point we left",
  "the nineteen nineties",
  "a constructor, 12 and 3.5",
])("%s stays", (spoken) => {
  expect(joinWords(writeNumbers(speak(spoken)))).toBe(spoken);
});

test("a number lasts from its first word to its last", () => {
  const words = speak("in twenty twenty one we");
  expect(writeNumbers(words)).toEqual([words[0], { ...words[1], text: "2021", end: words[3].end }, words[4]]);
});
