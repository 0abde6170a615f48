import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { timelineRangeOf, toSourceTime } from "@/lib/timeline/clip-time";
import { projectTimeline } from "@/lib/timeline/projection";
import type { Clip, Track } from "@/lib/timeline/snapshot";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const counting = makeSource(speak("zero one two three four five", { pace: 1 }), { duration: 10 });
const project = (tracks: Track[], sources: Record<string, SourceTranscript> = { a: counting }) =>
  projectTimeline(makeTimeline(tracks), new Map(Object.entries(sources)));
const heard = (...clips: Partial<Clip>[]) =>
  project([makeTrack("main", clips.map(makeClip))]).words.map(({ text, start }) => `${text}@${start}`);

describe("words follow their clips", () => {
  it("through a trim and a move", () => {
    expect(heard({ start: 5, trimStart: 2, duration: 2 })).toEqual(["two@5", "three@6"]);
  });

  it("through a change of speed", () => {
    expect(heard({ start: 1, trimStart: 2, duration: 1, rate: 2 })).toEqual(["two@1", "three@1.5"]);
  });

  it("through a repeat", () => {
    expect(heard({ duration: 1 }, { start: 1, duration: 2 })).toEqual(["zero@0", "zero@1", "one@2"]);
  });

  it("through a split inside a word", () => {
    expect(heard({ duration: 1.2 }, { start: 1.2, trimStart: 1.2, duration: 1 })).toEqual(["zero@0", "one@1.2"]);
  });

  it("from a silenced video to its separated audio", () => {
    const { words, tracks } = project([
      makeTrack("main", [makeClip({ audible: false })]),
      makeTrack("sound", [makeClip({ kind: "audio", start: 2 })]),
    ]);
    expect(words[0]).toMatchObject({ text: "zero", start: 2, sourceStart: 0, trackId: "sound" });
    expect([words.length, tracks.length]).toEqual([6, 1]);
  });
});

it("lists only what plays and is not transcribed", () => {
  const partial = { ...counting, covered: [{ start: 0, end: 30 }] };
  const clips = [
    makeClip({ trimStart: 20, duration: 20 }),
    makeClip({ start: 20, assetId: "b", trimStart: 600 }),
    makeClip({ start: 30, assetId: "muted", audible: false }),
  ];
  expect(project([makeTrack("main", clips)], { a: partial }).missing).toEqual([
    { assetId: "a", ranges: [{ start: 30, end: 40 }] },
    { assetId: "b", ranges: [{ start: 600, end: 610 }] },
  ]);
});

describe("on any timeline", () => {
  it("words are ordered, lie inside their audible clips, and play their own source", () => {
    fc.assert(
      fc.property(timelineArbitrary, sourcesArbitrary, (timeline, sources) => {
        const { words } = projectTimeline(timeline, sources);
        const clips = new Map(timeline.tracks.flatMap((track) => track.clips).map((clip) => [clip.id, clip]));
        for (const [index, word] of words.entries()) {
          const clip = clips.get(word.clipId) as Clip;
          const { start, end } = timelineRangeOf(clip);
          expect(clip.audible).toBe(true);
          expect(word.start).toBeGreaterThanOrEqual(Math.max(start, words[index - 1]?.start ?? 0));
          expect(word.end).toBeGreaterThan(word.start);
          expect(word.end).toBeLessThanOrEqual(end);
          expect(toSourceTime(clip, word.start)).toBeGreaterThan(word.sourceStart - 1e-6);
          expect(toSourceTime(clip, word.end)).toBeLessThan(word.sourceEnd + 1e-6);
        }
      }),
    );
  });

  it("a split loses no word and doubles none", () => {
    fc.assert(
      fc.property(timelineArbitrary, sourcesArbitrary, fc.integer({ min: 1, max: 99 }), (whole, sources, percent) => {
        const { clips } = whole.tracks[0] as Track;
        const pieces = clips.flatMap((clip) => {
          const at = (clip.duration * percent) / 100;
          const rest = { start: clip.start + at, duration: clip.duration - at };
          return [
            { ...clip, duration: at },
            { ...clip, ...rest, trimStart: clip.trimStart + at * clip.rate },
          ];
        });
        const [before, after] = [clips, pieces].map((list) =>
          projectTimeline(makeTimeline([makeTrack("main", list)]), sources).words.map((word) => word.sourceStart),
        );
        expect(after).toEqual(before);
      }),
    );
  });
});
