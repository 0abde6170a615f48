import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { frameTicks, timelineEnd } from "@/lib/timeline/cuts/frames";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planMove, type Relocation, toRelocation } from "@/lib/timeline/cuts/plan-move";
import { type Nudge, planNudge } from "@/lib/timeline/cuts/plan-nudge";
import { type TimelineSnapshot, type Track, toSeconds, toTicks } from "@/lib/timeline/snapshot";
import { MUSIC_TRACK_KINDS, musicTrackArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { CutScene } from "@/tests/support/cut-scene";
import { frames, withoutEmptyEnd } from "@/tests/support/frames";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const CHOICES = { chosen: new Map([...["a", "b", "c"].map((id) => [id, "speech"] as const), ...MUSIC_TRACK_KINDS]) };
const sceneOf = (timeline: TimelineSnapshot) => new CutScene(timeline, new Map(), CHOICES);
const withTalk = (...tracks: Track[]) =>
  sceneOf(makeTimeline([makeTrack("main", [makeClip({ duration: 30 })]), ...tracks]));
const song = (start: number, duration: number, rest: Parameters<typeof makeClip>[0] = {}) =>
  makeClip({ assetId: "song", kind: "audio", start, duration, trimEnd: 100, ...rest });
const title = (start: number, duration: number) => makeClip({ kind: "text", assetId: undefined, start, duration });

const move = (scene: CutScene, start: number, end: number, at: number) =>
  scene.apply(planMove(scene.transcript, { start: toTicks(start), end: toTicks(end), at: toTicks(at) }));

const share = fc.nat(1000);
const sharesArbitrary = fc.tuple(share, share, share, fc.boolean());
const cutsArbitrary = fc.array(fc.tuple(share, fc.integer({ min: 100, max: 2000 })), { minLength: 1, maxLength: 4 });

function relocationOn(timeline: TimelineSnapshot, [x, y, z, isForward]: [number, number, number, boolean]): Relocation {
  const frame = frameTicks(timeline);
  const [a = 0, b = 0, c = 0] = [x, y, z]
    .map((share) => Math.round((timelineEnd(timeline) * share) / 1000 / frame) * frame)
    .sort((a, b) => a - b);
  fc.pre(a < b && b < c);
  return isForward ? { start: a, end: b, at: c } : { start: b, end: c, at: a };
}

function cutAt(scene: CutScene, cuts: [number, number][]): void {
  const starts = cuts.map(([share]) => toSeconds((timelineEnd(scene.timeline) * share) / 1000));
  scene.cut(...starts.map((start, index): [number, number] => [start, start + (cuts[index]?.[1] ?? 0) / 1000]));
}

describe("a move", () => {
  test("puts the same frames of every track in the new order", () => {
    fc.assert(
      fc.property(timelineArbitrary, sharesArbitrary, (timeline, shares) => {
        const relocation = relocationOn(timeline, shares);
        const scene = sceneOf(timeline);
        scene.apply(planMove(scene.transcript, relocation));

        const [start, end, at] = [relocation.start, relocation.end, relocation.at].map((ticks) => ticks / 4000);
        const expected = frames(timeline);
        const passage = expected.splice(start, end - start);
        expected.splice(at < start ? at : at - passage.length, 0, ...passage);
        expect(frames(scene.timeline)).toEqual(withoutEmptyEnd(expected));
      }),
    );
  });

  test("leaves every cut restorable, with all that it held", () => {
    fc.assert(
      fc.property(timelineArbitrary, cutsArbitrary, sharesArbitrary, (timeline, cuts, shares) => {
        const scene = sceneOf(timeline);
        cutAt(scene, cuts);
        const ids = () => listCuts(scene.transcript).map(({ id }) => id);
        const before = ids();
        scene.apply(planMove(scene.transcript, relocationOn(scene.timeline, shares)));
        expect(ids().sort()).toEqual(before.sort());
        scene.restore();
        const heard = (timeline: TimelineSnapshot) => frames(timeline, { silent: false }).filter(Boolean).sort();
        expect(heard(scene.timeline)).toEqual(heard(timeline));
      }),
    );
  });

  test("never makes music jump within a song, or overlap", () => {
    fc.assert(
      fc.property(musicTrackArbitrary, sharesArbitrary, (track, shares) => {
        const scene = withTalk(track);
        const isSong = ({ assetId }: { assetId?: string }) => assetId !== "bang" && assetId !== "voice";
        // Applying checks for overlaps, and for pieces outside their recording.
        scene.apply(planMove(scene.transcript, relocationOn(scene.timeline, shares)));
        const after = scene.timeline.tracks.find(({ id }) => id === "music")?.clips ?? [];
        // What a song plays after a join goes on from the end of some piece of it, or is a song's own start.
        for (const clip of after.filter(isSong)) {
          const starts = [
            ...track.clips.filter(({ assetId }) => assetId === clip.assetId).map(({ trimStart }) => trimStart),
            ...after.map(({ trimStart, duration, rate }) => trimStart + duration * rate),
          ];
          expect(Math.min(...starts.map((start) => Math.abs(start - clip.trimStart)))).toBeLessThan(12);
        }
      }),
    );
  });

  test.each([
    ["under all of it stays as it is", [song(0, 30)], [[0, 30, 0]]],
    ["within the passage goes along", [song(21, 2)], [[6, 8, 0]]],
    ["where it lands plays on", [song(0, 10)], [[0, 15, 0]]],
    ["where it leaves closes up", [song(15, 15)], [[20, 30, 0]]],
    [
      "of two songs changes over at the same picture",
      [song(0, 10), song(10, 20, { assetId: "tune" })],
      [
        [0, 15, 0],
        [15, 30, 0],
      ],
    ],
    [
      "that runs out lets the next song start earlier",
      [song(0, 10, { trimEnd: 1 }), song(10, 20, { assetId: "tune" })],
      [
        [0, 11, 0],
        [11, 30, 0],
      ],
    ],
    [
      "that was split for its volume keeps each level with its picture",
      [song(0, 10), song(10, 20, { trimStart: 10, trimEnd: 80, gainDecibels: -9 })],
      [
        [0, 5, 0],
        [5, 10, 5],
        [10, 15, 10],
        [15, 30, 15],
      ],
    ],
  ])("music %s", (_, clips, expected) => {
    expect(move(withTalk(makeTrack("music", clips)), 20, 25, 5).clips("music")).toEqual(expected);
  });

  test("takes titles and bookmarks along, and leaves a title over all of it in one piece", () => {
    const scene = withTalk(makeTrack("titles", [title(6, 2), title(21, 2)]), makeTrack("logo", [title(0, 30)]));
    scene.edit((content) => {
      content.bookmarks = [7, 22].map((time) => ({ time: toTicks(time), duration: toTicks(5), note: `${time}` }));
    });
    move(scene, 20, 25, 5);
    expect(scene.clips("titles").map(([start]) => start)).toEqual([6, 11]);
    expect(scene.clips("logo")).toEqual([[0, 30, 0]]);
    expect(scene.timeline.bookmarks).toEqual([
      { time: toTicks(7), duration: toTicks(3), note: "22" },
      { time: toTicks(12), duration: toTicks(5), note: "7" },
    ]);
  });

  test("takes the moment of quiet beside a clip's edge along, but never a word", () => {
    const sources = new Map([
      ["a", makeSource(speak("one two three four", { start: 0.4, pace: 1 }), { duration: 4.5 })],
    ]);
    const { transcript } = new CutScene(makeTimeline([makeTrack("main", [makeClip({ duration: 4.5 })])]), sources);
    const relocation = toRelocation(transcript, { start: 3.3, end: 4.3 }, 0.2);
    expect(relocation).toEqual({ start: toTicks(3.3), end: toTicks(4.5), at: 0 });
    expect(toRelocation(transcript, { start: 1.3, end: 4.1 }, 0.2)?.end).toBe(toTicks(4.1));
    expect(toRelocation(transcript, { start: 1.3, end: 3.3 }, 2.3)).toBeUndefined();
  });
});

describe("a nudge", () => {
  const nudge = (scene: CutScene, edge: Nudge["edge"], by: Nudge["by"], pick = 0) => {
    const cuts = listCuts(scene.transcript);
    const plan = planNudge(scene.transcript, { id: cuts[pick % cuts.length]?.id ?? "", edge, by });
    return plan ? scene.apply(plan) : scene;
  };
  const inFrames = (clips: number[][]) => clips.map((times) => times.map((time) => Math.round(time * 30)));

  test.each([
    ["start", -1, 59, 90],
    ["start", 1, 61, 90],
    ["end", -1, 60, 89],
    ["end", 1, 60, 91],
  ] as const)("of the %s by %i changes that edge alone, and keeps the cut's id", (edge, by, start, end) => {
    const scene = withTalk(makeTrack("music", [song(0, 30)])).cut([2, 3]);
    const [{ id }] = listCuts(scene.transcript);
    nudge(scene, edge, by);
    const length = 900 - (end - start);
    expect(inFrames(scene.clips())).toEqual([
      [0, start, 0],
      [start, length, end],
    ]);
    expect(inFrames(scene.clips("music"))).toEqual([[0, length, 0]]);
    expect(listCuts(scene.transcript).map((cut) => cut.id)).toEqual([id]);
  });

  test("keeps a title and a bookmark that were cut for when the cut is restored", () => {
    const scene = withTalk(makeTrack("titles", [title(2, 1)]));
    scene.edit((content) => Object.assign(content, { bookmarks: [{ time: toTicks(2.5) }] })).cut([2, 3]);
    for (const [edge, by] of [
      ["start", 1],
      ["end", -1],
      ["end", -1],
      ["start", -1],
    ] as const)
      nudge(scene, edge, by);
    expect(scene.clips("titles")).toEqual([]);
    scene.restore();
    expect([scene.clips(), scene.clips("titles")]).toEqual([[[0, 30, 0]], [[2, 3, 0]]]);
    expect(scene.timeline.bookmarks).toEqual([{ time: toTicks(2.5) }]);
  });

  test("loses no frame, however often and whichever way", () => {
    const nudges = fc.array(fc.tuple(fc.constantFrom("start", "end"), fc.constantFrom(-1, 1), fc.nat(3)), {
      maxLength: 12,
    });
    fc.assert(
      fc.property(timelineArbitrary, cutsArbitrary, nudges, (timeline, cuts, nudges) => {
        const scene = sceneOf(timeline);
        cutAt(scene, cuts);
        for (const [edge, by, pick] of nudges) nudge(scene, edge, by, pick);
        scene.restore();
        expect(frames(scene.timeline, { silent: false })).toEqual(frames(timeline, { silent: false }));
        expect(scene.content.tracks.main.scribeShelf).toBeUndefined();
      }),
    );
  });
});
