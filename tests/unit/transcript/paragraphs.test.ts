import fc from "fast-check";
import { expect, it } from "vitest";
import { projectTimeline } from "@/lib/timeline/projection";
import { toParagraphs } from "@/lib/transcript/paragraphs";
import { joinWords } from "@/lib/transcript/word";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { makeTranscript, speak } from "@/tests/support/timeline";

it("keeps sentences whole when people talk over each other", () => {
  const { words } = makeTranscript(
    speak("I think we should ship it today. Do you agree?"),
    speak("No way, too soon.", { start: 0.9 }),
  );
  expect(toParagraphs(words).map(({ speaker, words }) => `${speaker}: ${joinWords(words)}`)).toEqual([
    "Speaker 1: I think we should ship it today.",
    "Speaker 2: No way, too soon.",
    "Speaker 1: Do you agree?",
  ]);
});

it("breaks at a pause after a sentence, but not at one inside it", () => {
  const paragraphs = toParagraphs(speak("One thing. And [2] another. [2] Next topic."));
  expect(paragraphs.map(({ words }) => joinWords(words))).toEqual(["One thing. And another.", "Next topic."]);
});

it("bounds a paragraph of speech without punctuation", () => {
  expect(toParagraphs(speak("on ".repeat(200))).map(({ words }) => words.length)).toEqual([90, 90, 20]);
});

it("holds every word once, under its own speaker", () => {
  fc.assert(
    fc.property(timelineArbitrary, sourcesArbitrary, (timeline, sources) => {
      const { words } = projectTimeline(timeline, sources);
      const paragraphs = toParagraphs(words);
      const read = paragraphs.flatMap((paragraph) => paragraph.words);
      expect(read).toHaveLength(words.length);
      expect(new Set([...read, ...words]).size).toBe(words.length);
      expect(paragraphs.every(({ speaker, words }) => words.every((word) => word.speaker === speaker))).toBe(true);
    }),
  );
});
