import fc from "fast-check";
import { expect, test } from "vitest";
import { findPauses } from "@/lib/timeline/cuts/find-pauses";
import { findWordless } from "@/lib/timeline/cuts/wordless";
import { projectTimeline } from "@/lib/timeline/projection";
import { toLevel } from "@/lib/transcript/envelope";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { makeClip, makeSource, makeTimeline, makeTrack, makeTranscript, speak } from "@/tests/support/timeline";

const WORDS = speak("one two [4] three", { pace: 1 });

function laughing(words = WORDS): SourceTranscript {
  const source = makeSource(words, { duration: 7 });
  source.envelope.fill(toLevel(-25), 300, 400);
  return source;
}

function listed(source: SourceTranscript, clip: Parameters<typeof makeClip>[0] = {}): string[] {
  const timeline = makeTimeline([makeTrack("main", [makeClip({ duration: 7, ...clip })])]);
  return findWordless(projectTimeline(timeline, new Map([["a", source]]))).map(
    ({ kind, start, end }) => `${kind} ${start.toFixed(1)}-${end.toFixed(1)}`,
  );
}

test("a laugh between two words stands between two pauses, at the speed at which it plays", () => {
  expect(listed(laughing())).toEqual(["pause 1.8-3.0", "sound 3.0-4.0", "pause 4.0-6.0"]);
  expect(listed(laughing(), { rate: 2, duration: 3.5, start: 1 })).toEqual([
    "pause 0.0-1.0",
    "pause 1.9-2.5",
    "sound 2.5-3.0",
    "pause 3.0-4.0",
  ]);
});

test("what was not listened to is no pause, and a sound beside a guessed time may be that word", () => {
  const covered = [
    { start: 0, end: 2.5 },
    { start: 5.8, end: 7 },
  ];
  expect(listed({ ...makeSource(WORDS, { duration: 7 }), covered })).toEqual(["pause 1.8-2.5"]);
  expect(listed(laughing(WORDS.map((word) => ({ ...word, measured: false }))))).toEqual([
    "pause 1.8-3.0",
    "pause 4.0-6.0",
  ]);
});

test("one speaker's silence under another's words is no pause", () => {
  const transcript = makeTranscript(WORDS, speak("well I do think so", { start: 1.8, pace: 0.9 }));
  expect(findWordless(transcript).filter(({ start }) => start < 6)).toEqual([]);
});

test("they overlap no word and no other, and every pause that can be shortened is among them", () => {
  fc.assert(
    fc.property(timelineArbitrary, sourcesArbitrary, (timeline, sources) => {
      const transcript = projectTimeline(timeline, sources);
      const all = findWordless(transcript);
      const overlaps = all.filter((own) =>
        [...all, ...transcript.words].some(
          (other) => other !== own && other.start < own.end - 1e-6 && other.end > own.start + 1e-6,
        ),
      );
      expect(overlaps).toEqual([]);
      if (transcript.words.length === 0) return;
      const hidden = findPauses(transcript, { longerThan: 0.5, shortenTo: 0.25 }).filter(
        ({ start, end }) => !all.some((own) => own.kind === "pause" && own.start <= start && own.end >= end),
      );
      expect(hidden).toEqual([]);
    }),
  );
});
