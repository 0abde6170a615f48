import fc from "fast-check";
import { expect, it } from "vitest";
import { findWordless } from "@/lib/timeline/cuts/wordless";
import { projectAsset, projectTimeline } from "@/lib/timeline/projection";
import { cutsAt, findAgain, placeOf, toScript, wordAtPlayhead } from "@/lib/timeline/script";
import type { Clip } from "@/lib/timeline/snapshot";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const sources = new Map([["a", makeSource(speak("Zero one two. [3] Six seven.", { pace: 1 }), { duration: 10 })]]);
const project = (...clips: Partial<Clip>[]) =>
  projectTimeline(makeTimeline([makeTrack("main", clips.map(makeClip))]), sources);
const cutAt = (time: number) => ({ id: `${time}`, time, duration: 1, words: [] });

it("puts each cut between the words at its join, in the nearer paragraph", () => {
  const script = toScript(project({}), [0, 0.9, 3, 5.9, 9].map(cutAt));
  expect(script.rows.map(({ cuts }) => cuts.map(({ position }) => position))).toEqual([
    [0, 1, 3],
    [0, 2],
  ]);
  expect(cutsAt(script, { from: 1, to: 2 }).map(({ time }) => time)).toEqual([0.9, 3]);
});

it("shows a pause after the word that it follows, and a cut on its own side of it", () => {
  const transcript = project({});
  const [row] = toScript(transcript, [3, 5.9].map(cutAt), findWordless(transcript)).rows;
  expect(row?.tokens.map((token) => ("text" in token ? token.text : token.kind))).toEqual([
    "Zero",
    "one",
    "two.",
    "pause",
  ]);
  expect(row?.cuts.map(({ position }) => position)).toEqual([3]);
});

it("keeps a cut in sight when no word is left", () => {
  expect(toScript(project(), [cutAt(0)]).rows[0]?.cuts).toHaveLength(1);
});

it("finds a word again after an edit, in its own copy of a repeated clip", () => {
  const word = toScript(project({ id: "first" }, { id: "second", start: 10 }), []).tokens[6] as TimelineWord;
  const after = toScript(project({ id: "first", start: 10, duration: 3 }, { id: "second", start: 50 }), []);
  expect(after.tokens[findAgain(after, word) ?? -1]).toMatchObject({ text: "one", start: 51 });
  expect(findAgain(toScript(project({ trimStart: 5, duration: 5 }), []), word)).toBeUndefined();
});

it("lights the word under the playhead, on the timeline and in its file", () => {
  const transcript = project({ start: 20, trimStart: 1, duration: 4, rate: 2 });
  for (const shown of [transcript, projectAsset("a", 10, sources)]) {
    const lit = [0, 19.98, 20.6, 22, 22.5].map((time) => wordAtPlayhead(shown, transcript.timeline, time)?.text);
    expect(lit).toEqual([undefined, "one", "two.", undefined, "Six"]);
  }
});

it("gives every word and pause one place and every row its own key", () => {
  fc.assert(
    fc.property(timelineArbitrary, sourcesArbitrary, (timeline, sources) => {
      const transcript = projectTimeline(timeline, sources);
      const script = toScript(transcript, [], findWordless(transcript));
      expect(script.tokens).toHaveLength(transcript.words.length + findWordless(transcript).length);
      expect(script.tokens.map((token) => placeOf(script, token))).toEqual([...script.tokens.keys()]);
      expect(new Set(script.rows.map(({ key }) => key)).size).toBe(script.rows.length);
    }),
  );
});
