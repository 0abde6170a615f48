import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { findFillers } from "@/lib/timeline/cuts/find-fillers";
import { findPauses } from "@/lib/timeline/cuts/find-pauses";
import { findRetakes } from "@/lib/timeline/cuts/find-retakes";
import { spanOf, spokenIn } from "@/lib/timeline/cuts/spoken";
import { projectTimeline, type TimelineTranscript } from "@/lib/timeline/projection";
import { toTicks } from "@/lib/timeline/snapshot";
import { toLevel } from "@/lib/transcript/envelope";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords } from "@/lib/transcript/word";
import { wordsArbitrary } from "@/tests/support/arbitraries";
import { makeClip, makeSource, makeTimeline, makeTrack, makeTranscript, speak } from "@/tests/support/timeline";

const onTimeline = (source: SourceTranscript, clip: Parameters<typeof makeClip>[0] = {}) =>
  projectTimeline(makeTimeline([makeTrack("main", [makeClip(clip)])]), new Map([["a", source]]));

const withText = (find: typeof findRetakes, transcript: TimelineTranscript) =>
  find(transcript).map((found) => ({ ...found, text: joinWords(spokenIn(transcript, found)) }));

function withSound(source: SourceTranscript, start: number, end: number, decibels: number): SourceTranscript {
  return {
    ...source,
    envelope: source.envelope.slice().fill(toLevel(decibels), Math.round(start * 100), Math.round(end * 100)),
  };
}

describe("edges", () => {
  test("lie on frames and take exactly the chosen words", () => {
    fc.assert(
      fc.property(wordsArbitrary, fc.nat(), fc.nat(5), (words, pick, more) => {
        const transcript = makeTranscript(words);
        const chosen = transcript.words.slice(pick % words.length).slice(0, more + 1);
        fc.pre(chosen.length > 0);
        const cut = fitToWords(transcript, spanOf(chosen)) as TimeRange;
        expect(spokenIn(transcript, cut)).toEqual(chosen);
        expect([toTicks(cut.start) % 4000, toTicks(cut.end) % 4000]).toEqual([0, 0]);
      }),
    );
  });

  test("follow the sound where a word's time is off", () => {
    // "one" is timed to end at 0.32, but sounds until 0.42.
    const source = withSound(makeSource(speak("one two three"), { duration: 10 }), 0.32, 0.42, -20);
    const transcript = onTimeline(withSound(source, 0.42, 0.48, -70));
    expect(fitToWords(transcript, { start: 0.4, end: 0.72 })?.start).toBeCloseTo(13 / 30);
  });

  test("stop short of a syllable that the next word's times miss, unless it is kept", () => {
    // "um" ends at 0.72, and "acoustic" sounds from 0.8, falls quiet at its "c", and is timed from 1.3.
    const transcript = onTimeline(
      withSound(makeSource(speak("the um [0.5] acoustic"), { duration: 10 }), 0.8, 0.95, -25),
    );
    expect(fitToWords(transcript, { start: 0.4, end: 0.72 })?.end).toBeLessThanOrEqual(0.8);
    expect(fitToWords(transcript, { start: 0.4, end: 0.72 }, "keep")?.end).toBeGreaterThan(0.95);
  });

  test("of a range in a pause stay where they were put", () => {
    expect(fitToWords(makeTranscript(speak("one [5] two")), { start: 2, end: 3 })).toEqual({ start: 2, end: 3 });
  });

  test("take a little of the pauses beside the words, and leave a long one", () => {
    const transcript = makeTranscript(speak("one [5] two [5] three"));
    expect(fitToWords(transcript, { start: 5.4, end: 5.72 })).toEqual({ start: 5.1, end: 181 / 30 });
  });

  test("of a time range move out of the words that they fall in", () => {
    const transcript = makeTranscript(speak("one two three four", { pace: 1 }));
    const cut = fitToWords(transcript, { start: 0.7, end: 2.5 });
    expect(cut?.start).toBeGreaterThanOrEqual(0.8);
    expect(cut?.end).toBeGreaterThanOrEqual(2.8);
    expect(cut?.end).toBeLessThanOrEqual(3);
  });

  test("are never put at times that were not measured", () => {
    const words = speak("one um three four").map((word) => ({ ...word, measured: word.text !== "um" }));
    const transcript = makeTranscript(words);
    expect(fitToWords(transcript, spanOf(words.slice(1, 3)))).toBeUndefined();
    expect(fitToWords(transcript, spanOf(words.slice(0, 3)))).toBeDefined();
    expect(findFillers(transcript)).toEqual([]);
  });
});

describe("pauses", () => {
  const options = { longerThan: 1, shortenTo: 0.4 };
  // Words from 0 to 0.8 s and from 4 to 4.8 s.
  const source = makeSource(speak("one [3] two", { pace: 1 }), { duration: 5 });
  const pausesOf = (changed: SourceTranscript, clip = {}) =>
    findPauses(onTimeline(changed, { duration: 5, ...clip }), options).map(({ start, end, ticked }) => [
      start,
      end,
      ticked,
    ]);

  test("are shortened around their middle, at the speed at which they play", () => {
    expect(pausesOf(source)).toEqual([[1, 3.8, true]]);
    expect(pausesOf(source, { rate: 2, duration: 2.5 })).toEqual([[0.6, 1.8, true]]);
  });

  test("do not include laughter or applause, however quiet the recording", () => {
    expect(pausesOf(withSound(source, 1, 3.8, -32))).toEqual([]);
    const quiet = makeSource(source.words, { duration: 5, decibels: -50, floor: -90 });
    expect(pausesOf(withSound(quiet, 1, 3.8, -62))).toEqual([]);
    const claps = [1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.4, 2.6, 2.8, 3].reduce(
      (all, at) => withSound(all, at, at + 0.03, -30),
      source,
    );
    expect(pausesOf(claps)).toEqual([]);
  });

  test("are found under room noise and across a click", () => {
    expect(pausesOf(makeSource(source.words, { duration: 5, floor: -29 }))).toEqual([[1, 3.8, true]]);
    expect(pausesOf(withSound(source, 2, 2.03, -35))).toEqual([[1, 3.8, true]]);
  });

  test("are not taken from what has not been listened to", () => {
    expect(
      pausesOf({
        ...source,
        covered: [
          { start: 0, end: 1 },
          { start: 4, end: 5 },
        ],
      }),
    ).toEqual([]);
  });

  test("must be quiet on every speaking track", () => {
    const transcript = makeTranscript(
      speak("one [3] two [0.8]", { pace: 1 }),
      speak("well I think so", { start: 1.5, pace: 0.5 }),
    );
    expect(findPauses(transcript, options).filter(({ start }) => start < 4)).toEqual([]);
  });

  test("are listed but not ticked when long, or outside the recording", () => {
    const long = makeSource(speak("one [7] two", { pace: 1 }), { duration: 9 });
    expect(pausesOf(long, { duration: 9 })).toEqual([[1, 7.8, false]]);
    expect(pausesOf(source, { start: 2 })).toEqual([
      [0, 1.8, false],
      [3, 5.8, true],
    ]);
  });
});

describe("fillers", () => {
  const fillersOf = (...voices: Parameters<typeof makeTranscript>) =>
    withText(findFillers, makeTranscript(...voices)).map(({ text }) => text);

  test("are found by language, and a run of them is one cut", () => {
    expect(fillersOf(speak("So, um, uh, we start. Er, now."))).toEqual(["um, uh,", "Er,"]);
    expect(fillersOf(speak("Er kommt, ähm, um acht.", { language: "de" }))).toEqual(["ähm,"]);
    expect(fillersOf(speak("Só um minuto.", { language: "pt" }))).toEqual([]);
  });

  test("stay under another speaker's words", () => {
    expect(fillersOf(speak("Well um yes [2] uh no"), speak("extraordinary", { start: 0.6, pace: 1 }))).toEqual(["uh"]);
  });
});

describe("retakes", () => {
  const retakesOf = (...texts: string[]) =>
    withText(findRetakes, makeTranscript(...texts.map((text) => speak(text)))).map(({ text, ticked }) =>
      ticked ? text : `? ${text}`,
    );

  test.each([
    ["Hello. Today we bake bread. Today we bake bread. Enjoy.", ["Today we bake bread."]],
    ["We bake some bread. We bake some bread. We bake some bread.", ["We bake some bread.", "We bake some bread."]],
    [
      "First mix the flour. Then add water. First mix the flour. Then add water.",
      ["First mix the flour. Then add water."],
    ],
    ["Now we add the... Now we add the flour.", ["Now we add the..."]],
    ["Now we add the sug- Now we add the flour.", ["Now we add the sug-"]],
    ["Now we add the, um, now we add the flour.", ["Now we add the, um,"]],
    [
      "Bake it for ten hours. Sorry, let me try that again. Bake it for ten minutes.",
      ["Bake it for ten hours. Sorry, let me try that again."],
    ],
    ["So today we bake bread. Okay, today we bake bread.", ["So today we bake bread."]],
    ["And I I think it is, it is ready in the in the oven.", ["I", "it is,", "in the"]],
    ["It is abso- absolutely fine.", ["abso-"]],
    ["It costs ten dollars a month. It costs twelve dollars a month.", ["? It costs ten dollars a month."]],
  ])("%s", (text, cuts) => {
    expect(retakesOf(text)).toEqual(cuts);
  });

  test.each([
    "It was very very good, and she had had enough.",
    "It was the best of times, it was the worst of times.",
    "She could not sing, she could not dance.",
    "It went on and on and on, more and more and more slowly.",
    "Thank you, thank you. No, no, no.",
    "I like it. I like it because it is quick.",
    "Call 20 20 or 1 2 1 2 now.",
    "The dough rests in the bowl. Cover it and wash up. The dough rests until noon.",
  ])("nothing in: %s", (text) => {
    expect(retakesOf(text)).toEqual([]);
  });

  test("a take is found when its sound was separated onto another track", () => {
    const source = makeSource(speak("We open at nine. [1] We open at nine."), { duration: 10 });
    const pictures = [makeClip({ duration: 2, audible: false }), makeClip({ start: 2, trimStart: 2, duration: 8 })];
    const tracks = [makeTrack("main", pictures), makeTrack("sound", [makeClip({ kind: "audio", duration: 2 })])];
    const transcript = projectTimeline(makeTimeline(tracks), new Map([["a", source]]));
    expect(findRetakes(transcript)).toMatchObject([{ start: 0, ticked: true }]);
  });

  test("a sentence that another speaker asked for again is not ticked", () => {
    expect(retakesOf("We open at nine. [1] We open at nine.", "[1.8] What?")).toEqual(["? We open at nine. What?"]);
  });
});
