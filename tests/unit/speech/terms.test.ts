import { expect, test } from "vitest";
import { scriptConverter } from "@/lib/speech/script";
import { findMisheard, takeTerms } from "@/lib/speech/terms";
import { splitTerms } from "@/lib/transcript/split-terms";
import { joinWords } from "@/lib/transcript/word";
import { speak } from "../../support/timeline";

test("of 200 terms, only those that may have been misheard are prompted", () => {
  const terms = [...Array.from({ length: 197 }, (_, at) => `Quixotic ${at}`), "Berlin", "Kathryn", "OpenCut"];
  expect(findMisheard(speak("Catherine used open cut in Berlin."), terms)).toEqual(["OpenCut", "Kathryn"]);
  expect(findMisheard([], terms)).toEqual([]);
});

test("a prompted reading gives only its terms, and costs no filler, stop or time", () => {
  const plain = speak("So, um, ask Catherine. She uses open cut.");
  const words = takeTerms(plain, speak("so ask Kathryn she uses OpenCut"), ["Kathryn", "OpenCut"]);
  expect(joinWords(words)).toBe("So, um, ask Kathryn. She uses OpenCut.");
  expect(words.at(-1)).toMatchObject({ start: plain.at(-2).start, end: plain.at(-1).end });
});

test("a term that was only copied from the prompt is not added", () => {
  expect(joinWords(takeTerms(speak("Hello there."), speak("Kathryn. Hello there."), ["Kathryn"]))).toBe("Hello there.");
});

test("a comma in a name stays", () => {
  expect(splitTerms('Ann, 10,000 Maniacs, "Earth, Wind & Fire",Bo')).toEqual([
    "Ann",
    "10,000 Maniacs",
    "Earth, Wind & Fire",
    "Bo",
  ]);
  expect(splitTerms("Earth, Wind & Fire\n\nAnn")).toEqual(["Earth, Wind & Fire", "Ann"]);
});

test("Chinese for Taiwan has traditional characters, chosen by the words beside them", async () => {
  const words = speak("头 发 发展");
  expect((await scriptConverter("zh-TW"))(words).map(({ text }) => text)).toEqual(["頭", "髮", "發展"]);
  expect((await scriptConverter("zh"))(words)).toBe(words);
});
