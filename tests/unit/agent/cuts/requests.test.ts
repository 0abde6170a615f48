import { expect, test } from "vitest";
import { interpret } from "@/lib/agent/interpreter";
import { TOOLS } from "@/lib/agent/registry";
import type { ProjectContext } from "@/lib/opencut/editor";
import { requireFit } from "@/lib/project/review";
import { makeTranscript, speak } from "@/tests/support/timeline";

const project: ProjectContext = { origin: "", projectId: "", projectName: "", version: 31, writable: true, assets: [] };
const range = (start: number, end: number) => ({ start, end });

test.each([
  ["/cut you know", "cut_words", { phrase: "you know" }],
  ["/cut 0:10-0:20, 1:05 to 1:30.5", "cut_words", { ranges: [range(10, 20), range(65, 90.5)] }],
  ["cut from 10 to 20 seconds", "cut_words", { ranges: [range(10, 20)] }],
  ["cut the first 5 seconds", "cut_words", { ranges: [range(0, 5)] }],
  ["Please delete the words “the pauses”.", "cut_words", { phrase: "the pauses" }],
  ["cut the part where I say hello there", "cut_words", { phrase: "hello there" }],
  ["remove silences", "remove_pauses", {}],
  ["cut out pauses longer than 1.5 seconds", "remove_pauses", { longerThan: 1.5 }],
  ["shorten pauses over two seconds to 500 ms", "remove_pauses", { longerThan: 2, shortenTo: 0.5 }],
  ["/pauses 0.8", "remove_pauses", { longerThan: 0.8 }],
  ["/pauses to half a second", "remove_pauses", { shortenTo: 0.5 }],
  ["get rid of all the ums and uhs", "remove_fillers", {}],
  ["remove filler words", "remove_fillers", {}],
  ["remove my false starts and retakes", "remove_retakes", {}],
  ["keep the last take", "remove_retakes", {}],
  ["bring back everything", "restore_cuts", {}],
  ['restore "you know"', "restore_cuts", { phrase: "you know" }],
  [
    "keep only 1:00-1:30 and then 0:10-0:20 as Teaser",
    "keep_only",
    { passages: [range(60, 90), range(10, 20)], name: "Teaser" },
  ],
  ["/keep 5-9 in a new scene called 'Best of'", "keep_only", { passages: [range(5, 9)], name: "Best of" }],
  ["/keep as good as new", "keep_only", { phrase: "as good as new" }],
  ["add a marker wherever I say pricing", "add_markers", { phrase: "pricing" }],
  ["/mark pricing", "add_markers", { phrase: "pricing" }],
])("%s", (request, name, args) => {
  expect(interpret(request, TOOLS, project)).toEqual({ tool: expect.objectContaining({ name }), args });
});

test("a time that is none is named", () => {
  expect(interpret("/cut 0:10-0:75", TOOLS, project)).toEqual({ reply: "0:75 is not a time. Write it like 1:05." });
});

test("a range that cannot be cut says why", () => {
  const words = speak("one two three", { pace: 1 }).map((word) => ({ ...word, measured: word.text !== "three" }));
  const fit = (start: number, end: number) => () => requireFit(makeTranscript(words), { start, end });
  expect(fit(60, 70)).toThrow("The timeline ends at 00:04, before 01:00.");
  expect(fit(2, 2.8)).toThrow(/no measured time/);
  expect(fit(0.1, 0.2)).toThrow(/neither a whole word nor a whole frame/);
  expect(requireFit(makeTranscript(speak("one two")), { start: 0.4, end: 99 }).end).toBe(2);
});
