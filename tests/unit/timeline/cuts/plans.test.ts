import { describe, expect, test } from "vitest";
import type { Element } from "@/lib/opencut/page/core";
import type { Channel } from "@/lib/opencut/page/curve";
import { planMarkers } from "@/lib/timeline/cuts/bookmarks";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planKeepOnly } from "@/lib/timeline/cuts/plan-keep";
import { type Bookmark, type Track, toSeconds, toTicks } from "@/lib/timeline/snapshot";
import { joinWords } from "@/lib/transcript/word";
import { CutScene } from "@/tests/support/cut-scene";
import { channel } from "@/tests/support/keyframes";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

/** The word "n" is said from second n. */
const sources = new Map([["a", makeSource(speak("0 1 2 3 4 5 6 7 8 9", { pace: 1 }), { duration: 10 })]]);

function sceneWith(tracks: Track[] = [], bookmarks: Bookmark[] = []): CutScene {
  const timeline = makeTimeline([makeTrack("main", [makeClip()]), ...tracks], { bookmarks });
  return new CutScene(timeline, sources, { detected: new Map([["song", "music"]]) });
}

const title = (start: number, duration: number) => makeClip({ kind: "text", assetId: undefined, start, duration });
const broll = (start: number, duration: number) =>
  makeClip({ assetId: "b", audible: false, start, duration, trimEnd: 5 });
const music = () => makeTrack("music", [makeClip({ kind: "audio", assetId: "song", start: 1, duration: 9 })]);
const struck = (scene: CutScene) => listCuts(scene.transcript).map(({ time, words }) => [time, joinWords(words)]);
const marks = (scene: CutScene) =>
  scene.timeline.bookmarks.map(({ time, duration }) => [time, duration ?? 0].map(toSeconds));
const mainClips = (scene: CutScene, change: (elements: [Element, Element]) => void) =>
  scene.edit(({ tracks }) => change(tracks.main.elements as [Element, Element]));

describe("a cut", () => {
  test("shortens music at its end and titles in place, and splits an overlay", () => {
    const scene = sceneWith([
      music(),
      makeTrack("titles", [title(1, 4), title(6, 1)]),
      makeTrack("over", [broll(1, 4)]),
    ]);
    scene.cut([2, 3], [6, 8]);
    expect(scene.clips()).toEqual([
      [0, 2, 0],
      [2, 5, 3],
      [5, 7, 8],
    ]);
    expect(scene.clips("music")).toEqual([[1, 7, 0]]);
    expect(scene.clips("titles")).toEqual([[1, 4, 0]]);
    expect(scene.clips("over")).toEqual([
      [1, 2, 0],
      [2, 4, 2],
    ]);
    expect(struck(scene)).toEqual([
      [2, "2"],
      [5, "6 7"],
    ]);
  });

  test("moves bookmarks along, and those inside it to the join, a frame apart", () => {
    const bookmarks = [
      { time: toTicks(1), duration: toTicks(4) },
      { time: toTicks(2.2) },
      { time: toTicks(2.6) },
      { time: toTicks(9) },
    ];
    expect(marks(sceneWith([], bookmarks).cut([2, 3]))).toEqual([
      [1, 3],
      [2, 0],
      [61 / 30, 0],
      [8, 0],
    ]);
  });

  test("falls on whole frames at 29.97 frames a second", () => {
    const timeline = makeTimeline([makeTrack("main", [makeClip()])], { fps: { numerator: 30_000, denominator: 1001 } });
    const [, second] = new CutScene(timeline).cut([2.5, 7.01]).timeline.tracks[0]?.clips ?? [];
    expect([second?.start, second?.trimStart]).toEqual([75 * 4004, 210 * 4004]);
  });

  test("leaves no flash of a picture where a word keeps it from growing", () => {
    // The overlay starts a frame before the cut, while "1" is still being said.
    const scene = sceneWith([makeTrack("over", [broll(53 / 30, 3)])]).cut([1.8, 2.8]);
    expect(scene.clips()).toEqual([
      [0, 1.8, 0],
      [1.8, 9, 2.8],
    ]);
    expect(scene.clips("over")).toEqual([[53 / 30, 113 / 30, 1]]);
    expect(scene.restore().clips("over")).toEqual([[53 / 30, 143 / 30, 0]]);
  });

  test("keeps the words of the cuts that it touches, in order", () => {
    expect(struck(sceneWith().cut([3, 4], [6, 7]).cut([2, 5]))).toEqual([[2, "2 3 4 5 6"]]);
  });

  test("leaves the records of a newer version alone", () => {
    const scene = sceneWith().edit(({ tracks }) => Object.assign(tracks.main, { scribe: { cuts: { format: 3 } } }));
    expect(() => scene.cut([2, 3])).toThrow(/newer version/);
  });
});

describe("a restore", () => {
  test("gives back the clips that were there, also on tracks that the cut emptied", () => {
    const scene = sceneWith(
      [music(), makeTrack("titles", [title(2.2, 0.5)]), makeTrack("over", [broll(6, 1)])],
      [{ time: toTicks(9) }],
    );
    const all = () => [marks(scene), ...["main", "music", "titles", "over"].map((id) => scene.clips(id))];
    const before = all();
    scene.cut([0, 1.5], [2, 3], [5, 8]).cut([2.5, 4.5]);
    expect(scene.timeline.tracks.map(({ id }) => id)).toEqual(["music", "main"]);
    scene.restore();
    expect(all()).toEqual(before);
  });

  test("finds its place after the clips were moved and split, and makes room on a track added since", () => {
    const scene = sceneWith().cut([2, 3]);
    scene.edit(({ tracks }) => {
      const [left, right] = tracks.main.elements as [Element, Element];
      tracks.main.elements = [
        { ...left, startTime: toTicks(5), duration: toTicks(1), trimEnd: toTicks(9) },
        { ...left, id: "split", startTime: toTicks(6), duration: toTicks(1), trimStart: toTicks(1) },
        { ...right, startTime: toTicks(7) },
      ];
      tracks.overlay.push({
        id: "later",
        name: "",
        type: "text",
        elements: [{ ...left, id: "t", type: "text", startTime: toTicks(8) }],
      });
    });
    expect(struck(scene)).toEqual([[7, "2"]]);
    expect(scene.restore().clips()).toEqual([
      [5, 6, 0],
      [6, 15, 1],
    ]);
    expect(scene.clips("later")).toEqual([[9, 11, 0]]);
  });

  test("keeps a look given to one side since", () => {
    const scene = mainClips(sceneWith().cut([2, 3]), ([, right]) => Object.assign(right, { zoom: 2 }));
    expect(scene.restore().clips()).toEqual([
      [0, 3, 0],
      [3, 10, 3],
    ]);
    expect(scene.content.tracks.main.elements.map(({ zoom }) => zoom)).toEqual([undefined, 2]);
  });

  test("puts back the piece itself when its neighbours no longer play the same", () => {
    const scene = mainClips(sceneWith().cut([2, 3]), (elements) => {
      for (const element of elements) element.isSourceAudioEnabled = false;
    });
    expect(scene.restore().timeline.tracks[0]?.clips.map(({ audible }) => audible)).toEqual([false, true, false]);
  });

  test("brings back the keyframes that lay inside the cut", () => {
    const scene = mainClips(sceneWith(), ([clip]) => {
      clip.animations = { opacity: channel([0, 1], [2.5, 0.2], [5, 1]) };
    });
    const dimmest = () =>
      Math.min(
        ...scene.content.tracks.main.elements.flatMap(
          ({ animations }) =>
            (animations?.opacity as Channel | undefined)?.keys.map(({ value }) => Number(value)) ?? [],
        ),
      );
    scene.cut([2, 3]);
    expect(dimmest()).toBeCloseTo(0.36);
    scene.restore();
    expect(dimmest()).toBe(0.2);
  });

  test("does not repeat what the user uncovered by dragging an edge", () => {
    const drag = (seconds: number) =>
      mainClips(sceneWith().cut([2, 5]), ([left, right]) => {
        Object.assign(left, { duration: left.duration + toTicks(seconds), trimEnd: left.trimEnd - toTicks(seconds) });
        right.startTime += toTicks(seconds);
      });
    expect(struck(drag(1))).toEqual([[3, "3 4"]]);
    expect(drag(1).restore().clips()).toEqual([[0, 10, 0]]);
    expect(struck(drag(3))).toEqual([]);
  });

  test("works when everything was cut, and is refused when both neighbours are gone", () => {
    expect(sceneWith().cut([0, 10]).restore().clips()).toEqual([[0, 10, 0]]);
    const scene = sceneWith().cut([2, 3]);
    const ids = listCuts(scene.transcript).map(({ id }) => id);
    expect(() => mainClips(scene, (elements) => elements.splice(0)).restore(ids)).toThrow(/no longer on the timeline/);
  });
});

test("kept passages are reordered over music that plays through, and bring their bookmarks", () => {
  const scene = sceneWith([music()], [{ time: toTicks(3) }, { time: toTicks(5) }, { time: toTicks(7.5) }]);
  const plan = planKeepOnly(
    scene.transcript,
    [
      { start: 7, end: 9 },
      { start: 2, end: 3.1 },
      { start: 2.9, end: 4 },
    ],
    "Teaser",
  );
  scene.apply(plan);
  expect(plan.newSceneName).toBe("Teaser");
  expect(scene.clips()).toEqual([
    [0, 2, 7],
    [2, 4, 2],
  ]);
  expect(scene.clips("music")).toEqual([[0, 4, 0]]);
  expect(marks(scene)).toEqual([
    [0.5, 0],
    [3, 0],
  ]);
});

test("a marker goes on the frame in which its time lies, unless that has a bookmark", () => {
  const scene = sceneWith([], [{ time: toTicks(2), note: "mine" }]);
  scene.apply(
    planMarkers(
      scene.timeline,
      [2.01, 1.03, 1.02].map((time) => ({ time, note: `at ${time}` })),
    ),
  );
  expect(scene.content.bookmarks).toEqual([
    { time: toTicks(1), note: "at 1.03" },
    { time: toTicks(2), note: "mine" },
  ]);
});
