import { expect, test } from "vitest";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { explainGuess } from "@/lib/timeline/cuts/guesses";
import { spanOf, spokenIn } from "@/lib/timeline/cuts/spoken";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { retype, tokenize } from "@/lib/transcript/retype";
import { findPhrase } from "@/lib/transcript/search";
import { joinWords, type Word } from "@/lib/transcript/word";
import { makeTranscript, speak } from "@/tests/support/timeline";

const heard = speak("Before that. Opencut is good. After it.", { pace: 1 });
const correct = (words: Word[], index: number, text: string) =>
  words.toSpliced(index, 1, ...retype(words.slice(index, index + 1), tokenize(text)));
const rangeOf = ({ words }: TimelineTranscript, phrase: string) => spanOf(findPhrase(words, phrase)[0] ?? []);

function cutText(transcript: TimelineTranscript, phrase: string): string | undefined {
  const range = fitToWords(transcript, rangeOf(transcript, phrase));
  return range && joinWords(spokenIn(transcript, range));
}

test("words typed in place of one are cut at its measured edges, also after another correction", () => {
  const twice = correct(correct(correct(heard, 4, "very good."), 2, "Open kut"), 3, "Cut");
  for (const phrase of ["Open Cut is very good.", "Open Cut", "is", "very good. After"]) {
    expect(cutText(makeTranscript(twice), phrase)).toBe(phrase);
  }
});

test.each([
  ["Open", "Open Source Cut"],
  ["Source", "Open Source Cut"],
  ["Cut is good.", "Open Source Cut is good."],
  ["that. Open", "that. Open Source Cut"],
])("a cut of “%s” between them is refused, with a selection that works", (phrase, advised) => {
  const transcript = makeTranscript(correct(heard, 2, "Open Source Cut"));
  expect(cutText(transcript, phrase)).toBeUndefined();
  expect(explainGuess(transcript, rangeOf(transcript, phrase))).toContain(`Select all of “${advised}”`);
  expect(cutText(transcript, advised)).toBe(advised);
});

test("where no word has times, the advice is to transcribe again", () => {
  const transcript = makeTranscript(heard.map((word) => ({ ...word, measured: false })));
  expect(explainGuess(transcript, rangeOf(transcript, "is good"))).toMatch(/Transcribe that passage again/);
});
