import { expect, it } from "vitest";
import { findPhrase } from "@/lib/transcript/search";
import { joinWords } from "@/lib/transcript/word";
import { makeTranscript, speak } from "@/tests/support/timeline";

const found = (text: string, phrase: string, prefix = false) =>
  findPhrase(speak(text), phrase, { prefix }).map(joinWords);

it.each([
  ["Le CAFÉ, un café.", "cafe", ["CAFÉ,", "café."]],
  ["Die Straße in Łódź", "STRASSE in lodz", ["Straße in Łódź"]],
  ["Well, you know. Send an e-mail", "well you know", ["Well, you know."]],
  ["Send an e-mail", "email", ["e-mail"]],
  ["start the art party", "art", ["art"]],
  ["שָׁלוֹם עולם", "שלום", ["שָׁלוֹם"]],
  ["काम कम", "कम", ["कम"]],
  ["がき かき", "かき", ["かき"]],
  ["我们 在北京 工作", "京工", ["在北京 工作"]],
  ["no no no", "no no", ["no no"]],
  ["a (b) c", ".*", []],
])("in “%s”, “%s” finds %j", (text, phrase, expected) => {
  expect(found(text, phrase)).toEqual(expected);
});

it("finds the start of a word only on request", () => {
  expect(found("our pricing is capricious", "pric")).toEqual([]);
  expect(found("our pricing is capricious", "pric", true)).toEqual(["pricing"]);
});

it("finds a phrase that someone talks over", () => {
  const { words } = makeTranscript(speak("ten dollars a month"), speak("wow", { start: 0.5 }));
  expect(joinWords(words)).toBe("ten dollars wow a month");
  expect(findPhrase(words, "dollars a month").map(joinWords)).toEqual(["dollars a month"]);
});
