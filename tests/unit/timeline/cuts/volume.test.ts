import fc from "fast-check";
import { expect, test } from "vitest";
import { type Element, listTracks } from "@/lib/opencut/page/core";
import { type Channel, valueAt } from "@/lib/opencut/page/curve";
import { volumeChannel } from "@/lib/opencut/page/keyframes";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planKeepOnly } from "@/lib/timeline/cuts/plan-keep";
import { sourceAt } from "@/lib/timeline/cuts/record";
import { toSeconds, toTicks } from "@/lib/timeline/snapshot";
import { MUSIC_TRACK_KINDS } from "@/tests/support/arbitraries";
import { CutScene } from "@/tests/support/cut-scene";
import { animations, channel } from "@/tests/support/keyframes";
import { makeClip, makeTimeline, makeTrack } from "@/tests/support/timeline";

type Keys = [seconds: number, decibels: number][];

const talk = () =>
  new CutScene(makeTimeline([makeTrack("main", [makeClip({ duration: 40 })])]), new Map(), {
    detected: MUSIC_TRACK_KINDS,
  });
const songOf = ({ content }: CutScene) =>
  listTracks(content.tracks).find(({ id }) => id === "music")?.elements[0] as Element;
const volumeOf = (scene: CutScene) => volumeChannel(songOf(scene)) as Channel;
const keysOf = (scene: CutScene) => volumeOf(scene).keys.map(({ time, value }) => [toSeconds(time), value]);

function withSong(keys: Keys, { scene = talk(), start = 0, shape = "params" as "params" | "flat" } = {}): CutScene {
  const song = makeClip({ kind: "audio", assetId: "song", start, duration: 30, trimEnd: 60 });
  return scene.add(makeTrack("music", [song])).edit(({ tracks }) => {
    Object.assign(tracks.audio[0]?.elements[0] ?? {}, { animations: animations(shape, { volume: channel(...keys) }) });
  });
}

/** Fades in, is lowered from 11 to 20 s, and fades out. */
const DUCKED: Keys = [
  [0, -60],
  [2, 0],
  [10, 0],
  [11, -20],
  [20, -20],
  [21, 0],
  [27, 0],
  [30, -60],
];

test.each(["params", "flat"] as const)("fades stay at the ends, and other keys with the picture (%s)", (shape) => {
  const scene = withSong(DUCKED, { shape }).cut([1, 3], [14, 15], [28, 29]);
  expect(keysOf(scene)).toEqual([
    [0, -60],
    [2, 0],
    [8, 0],
    [9, -20],
    [17, -20],
    [18, 0],
    [23, 0],
    [26, -60],
  ]);
  expect(keysOf(scene.restore())).toEqual(DUCKED);
});

test("keys inside a cut go with it, the levels beside it stay, and restoring brings them back", () => {
  const scene = withSong(DUCKED).cut([9, 12]);
  expect(keysOf(scene).slice(2, 5)).toEqual([
    [8.995, 0],
    [9.005, -20],
    [17, -20],
  ]);
  expect(keysOf(scene.restore())).toEqual(DUCKED);
});

test("keys that the fade-out would pass are drawn in before it", () => {
  const values = keysOf(withSong(DUCKED).cut([22, 30])).map(([, value]) => value);
  expect(values).toEqual(DUCKED.map(([, value]) => value));
});

test("keys follow the picture when a cut from before the song is restored", () => {
  const scene = withSong(DUCKED, { scene: talk().cut([5, 6]) }).restore();
  expect(keysOf(scene)).toEqual(DUCKED.map(([time, value]) => [time > 5 ? time + 1 : time, value]));
});

test("each passage of a short has the level that it had, between the fades", () => {
  const scene = withSong(DUCKED);
  scene.apply(
    planKeepOnly(
      scene.transcript,
      [
        { start: 12, end: 18 },
        { start: 3, end: 9 },
      ],
      "Short",
    ),
  );
  expect([0, 4, 7, 12].map((time) => valueAt(volumeOf(scene), toTicks(time)))).toEqual([-60, -20, 0, -60]);
});

test("through any cuts the music keeps its level under each picture, and restoring gives back every key", () => {
  // Level near both ends, so that no key is part of a fade.
  const keysArbitrary = fc
    .uniqueArray(fc.tuple(fc.integer({ min: 4, max: 56 }), fc.constantFrom(0, -10, -20)), {
      selector: ([half]) => half,
      minLength: 1,
      maxLength: 8,
    })
    .map(
      (keys): Keys =>
        keys
          .sort((a, b) => a[0] - b[0])
          .flatMap(
            ([half, value]): Keys => [
              [half / 2, value],
              [half / 2 + 0.25, value],
            ],
          ),
    );
  const cuts = fc.array(fc.tuple(fc.nat(300), fc.integer({ min: 2, max: 60 })), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(keysArbitrary, cuts, fc.nat(), (keys, tenths, pick) => {
      const scene = withSong(keys, { start: 3 });
      const before = volumeOf(scene);
      for (const [at, length] of tenths) scene.cut([at / 10, (at + length) / 10]);
      const song = songOf(scene);
      for (const picture of scene.timeline.tracks.find(({ isMain }) => isMain)?.clips ?? []) {
        const offset = Math.floor(picture.duration / 2);
        const [was, is] = [sourceAt(picture, offset) - toTicks(3), picture.start + offset - song.startTime];
        const [last, next] = [
          before.keys.findLast(({ time }) => time <= was),
          before.keys.find(({ time }) => time > was),
        ];
        // A ramp with a cut in it gets steeper.
        const isRamp = last && next && last.value !== next.value;
        if (!isRamp && is >= 0 && is < song.duration)
          expect(valueAt(volumeOf(scene), is)).toBeCloseTo(valueAt(before, was) ?? Number.NaN);
      }
      const ids = listCuts(scene.transcript).map(({ id }) => id);
      scene.restore(ids.slice(pick % ids.length).slice(0, 1)).restore();
      expect(volumeOf(scene)).toEqual(before);
      expect(scene.content.tracks.main.scribeShelf).toBeUndefined();
    }),
  );
});
