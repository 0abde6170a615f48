import fc from "fast-check";
import { expect, test } from "vitest";
import { frameTicks, timelineEnd, toFrameRanges } from "@/lib/timeline/cuts/frames";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planCuts } from "@/lib/timeline/cuts/plan-cuts";
import { planKeepOnly } from "@/lib/timeline/cuts/plan-keep";
import { SLIVER_TICKS, widenOverSlivers } from "@/lib/timeline/cuts/slivers";
import { type TimelineSnapshot, toSeconds, toTicks } from "@/lib/timeline/snapshot";
import { totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { CutScene } from "@/tests/support/cut-scene";
import { frames, withoutEmptyEnd } from "@/tests/support/frames";

const SPEECH = { chosen: new Map(["a", "b", "c"].map((id) => [id, "speech" as const])) };

/** Ranges as a share of the timeline and a length, so that they always hit it. */
const rangesArbitrary = fc.array(fc.tuple(fc.nat(999), fc.integer({ min: 20, max: 4000 })), {
  minLength: 1,
  maxLength: 8,
});

function rangesOn(timeline: TimelineSnapshot, shares: [number, number][]): TimeRange[] {
  return shares.map(([share, milliseconds]) => {
    const start = toSeconds((timelineEnd(timeline) * share) / 1000);
    return { start, end: start + milliseconds / 1000 };
  });
}

test("a cut takes out exactly its frames from every track, and all else stays in step", () => {
  fc.assert(
    fc.property(timelineArbitrary, sourcesArbitrary, rangesArbitrary, (timeline, sources, shares) => {
      const scene = new CutScene(timeline, sources, SPEECH);
      const ranges = rangesOn(timeline, shares);
      const cuts = widenOverSlivers(scene.transcript, toFrameRanges(ranges, timeline));
      const before = structuredClone(scene.content);
      const original = scene.content;
      // Applying checks for overlaps and whole ticks.
      scene.apply(planCuts(scene.transcript, ranges));

      const frame = frameTicks(timeline);
      const isKept = (_: string, index: number) =>
        !cuts.some(({ start, end }) => index * frame >= start && index * frame < end);
      expect(frames(scene.timeline, { silent: false })).toEqual(
        withoutEmptyEnd(frames(timeline, { silent: false }).filter(isKept)),
      );
      expect(cuts.flatMap(({ start, end }) => [start % frame, end % frame]).filter(Boolean)).toEqual([]);
      const recorded = listCuts(scene.transcript).reduce((sum, { duration }) => sum + toTicks(duration), 0);
      expect(recorded).toBe(totalLength(cuts));
      // Undo puts these very objects back.
      expect(original).toEqual(before);
    }),
  );
});

test("the timeline gets shorter by exactly what was cut, and a cut in quiet leaves no sliver", () => {
  fc.assert(
    fc.property(timelineArbitrary, rangesArbitrary, (whole, shares) => {
      let start = 0;
      const clips = whole.tracks.flatMap((track) => track.clips).filter(({ duration }) => duration >= 2 * SLIVER_TICKS);
      for (const clip of clips) [clip.start, start] = [start, start + clip.duration];
      const timeline = { ...whole, tracks: whole.tracks.slice(0, 1).map((track) => ({ ...track, clips })) };
      const scene = new CutScene(timeline);
      scene.apply(planCuts(scene.transcript, rangesOn(timeline, shares)));

      const recorded = listCuts(scene.transcript).reduce((sum, { duration }) => sum + toTicks(duration), 0);
      expect(timelineEnd(scene.timeline)).toBe(timelineEnd(timeline) - recorded);
      expect(scene.timeline.tracks[0]?.clips.filter(({ duration }) => duration < SLIVER_TICKS)).toEqual([]);
    }),
  );
});

test("after rounds of cuts, restoring them in any order gives back every frame", () => {
  const rounds = fc.array(rangesArbitrary, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(timelineArbitrary, sourcesArbitrary, rounds, fc.array(fc.nat()), (timeline, sources, rounds, picks) => {
      const scene = new CutScene(timeline, sources, SPEECH);
      for (const shares of rounds) scene.apply(planCuts(scene.transcript, rangesOn(scene.timeline, shares)));
      for (const pick of picks) {
        const cuts = listCuts(scene.transcript);
        scene.restore(
          cuts
            .slice(pick % cuts.length)
            .slice(0, 1)
            .map(({ id }) => id),
        );
      }
      scene.restore();

      expect(frames(scene.timeline, { silent: false })).toEqual(frames(timeline, { silent: false }));
      expect(listCuts(scene.transcript)).toEqual([]);
      expect(scene.content.tracks.main.scribeShelf).toBeUndefined();
    }),
  );
});

test("kept passages play what they played before, in the order given", () => {
  fc.assert(
    fc.property(timelineArbitrary, rangesArbitrary, (timeline, shares) => {
      const frame = frameTicks(timeline);
      const clipEdges = timeline.tracks.flatMap(({ clips }) =>
        clips.flatMap(({ start, duration }) => [start, start + duration]),
      );
      const isClear = (time: number) => clipEdges.every((edge) => Math.abs(edge - time) >= SLIVER_TICKS);
      // Latest first, so that none follows on from the one before.
      const passages = toFrameRanges(rangesOn(timeline, shares), timeline)
        .filter(({ start, end }) => isClear(start) && isClear(end))
        .sort((a, b) => b.start - a.start);
      const scene = new CutScene(timeline, new Map(), SPEECH);
      const seconds = passages.map(({ start, end }) => ({ start: toSeconds(start), end: toSeconds(end) }));
      scene.apply(planKeepOnly(scene.transcript, seconds, "Short"));

      const played = frames(timeline);
      expect(frames(scene.timeline)).toEqual(
        withoutEmptyEnd(passages.flatMap(({ start, end }) => played.slice(start / frame, end / frame))),
      );
    }),
  );
});
