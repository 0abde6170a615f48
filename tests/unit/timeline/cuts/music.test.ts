import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { endOf, timelineEnd, toFrameRanges } from "@/lib/timeline/cuts/frames";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planKeepOnly } from "@/lib/timeline/cuts/plan-keep";
import { sourceAt } from "@/lib/timeline/cuts/record";
import { type Clip, type Track, toSeconds } from "@/lib/timeline/snapshot";
import { MUSIC_TRACK_KINDS, musicTrackArbitrary } from "@/tests/support/arbitraries";
import { CutScene } from "@/tests/support/cut-scene";
import { makeClip, makeTimeline, makeTrack } from "@/tests/support/timeline";

const FRAME = 4000;

function sceneWith(seconds: number, ...tracks: Track[]): CutScene {
  const timeline = makeTimeline([makeTrack("main", [makeClip({ duration: seconds })]), ...tracks]);
  return new CutScene(timeline, new Map(), { detected: MUSIC_TRACK_KINDS });
}

const sound = (assetId: string | undefined, start: number, duration: number, rest: Partial<Clip> = {}) =>
  makeClip({ kind: "audio", assetId, start, duration, trimEnd: 60, ...rest });
const track = (...clips: Clip[]) => makeTrack("music", clips);
const keep = (scene: CutScene, ...passages: [number, number][]) =>
  scene.apply(
    planKeepOnly(
      scene.transcript,
      passages.map(([start, end]) => ({ start, end })),
      "Short",
    ),
  );

describe("music stays in one piece", () => {
  test("beside an effect on its track, which is cut with its picture", () => {
    const scene = sceneWith(20, track(sound("bang", 0, 2), sound("song", 2, 18))).cut([1, 1.5], [5, 6], [9, 10]);
    expect(scene.clips("music")).toEqual([
      [0, 1, 0],
      [1, 1.5, 1.5],
      [1.5, 17.5, 0],
    ]);
  });

  test("when it is muted, or a library sound", () => {
    for (const song of [sound("song", 0, 20, { audible: false }), sound(undefined, 0, 20)]) {
      expect(sceneWith(20, track(song)).cut([5, 6]).clips("music")).toEqual([[0, 19, 0]]);
    }
  });

  test("across a split that the user made", () => {
    const scene = sceneWith(20, track(sound("song", 0, 10, { trimEnd: 70 }), sound("song", 10, 10, { trimStart: 10 })));
    expect(scene.cut([5, 6]).clips("music")).toEqual([
      [0, 9, 0],
      [9, 19, 9],
    ]);
  });

  test("from the first frame to the last, when cuts from before it was added are restored", () => {
    const scene = sceneWith(20)
      .cut([0, 2], [8, 9], [18, 20])
      .add(track(sound("song", 0, 15)));
    expect(scene.restore().clips("music")).toEqual([[0, 20, 0]]);
  });

  test("into the next song, which starts earlier when the first has run out", () => {
    const scene = sceneWith(20)
      .cut([2, 4])
      .add(track(sound("song", 0, 8, { trimEnd: 0.5 }), sound("tune", 8, 10)));
    expect(scene.restore().clips("music")).toEqual([
      [0, 8.5, 0],
      [8.5, 20, 0],
    ]);
  });

  test("in a short, even over a passage from before it started", () => {
    const scene = keep(sceneWith(20, track(sound("song", 5, 15))), [10, 12], [1, 3], [15, 18]);
    expect(scene.clips("music")).toEqual([[0, 7, 0]]);
  });

  test("and goes on from where it was after another song", () => {
    const scene = keep(sceneWith(20, track(sound("song", 0, 10), sound("tune", 10, 10))), [5, 7], [12, 13], [1, 3]);
    expect(scene.clips("music")).toEqual([
      [0, 2, 0],
      [2, 3, 0],
      [3, 5, 2],
    ]);
  });
});

describe("on any track of songs, effects and speech", () => {
  /** Each a start, in thousandths of the timeline, and a length in frames. */
  const rangesArbitrary = fc.array(fc.tuple(fc.nat(999), fc.integer({ min: 1, max: 200 })), {
    minLength: 1,
    maxLength: 6,
  });
  const rangesOn = ({ timeline }: CutScene, shares: [number, number][]) =>
    shares.map(([share, frames]): [number, number] => {
      const start = toSeconds((timelineEnd(timeline) * share) / 1000);
      return [start, start + frames / 30];
    });

  const clipsOf = ({ timeline }: CutScene, id = "music") =>
    timeline.tracks.find((track) => track.id === id)?.clips ?? [];
  const isSong = ({ assetId }: Clip) => assetId !== "bang" && assetId !== "voice";
  const songsOf = (scene: CutScene) => clipsOf(scene).filter(isSong);
  const jump = (left: Clip, right: Clip) => Math.abs(sourceAt(left, left.duration) - right.trimStart);
  const pairsOf = (clips: Clip[]) => clips.slice(1).map((right, index) => [clips[index] as Clip, right] as const);

  /** By the source tick of each frame of the picture: "music", or the source tick of the voice under it. */
  function underPicture(scene: CutScene): Map<number, string | number | undefined> {
    const under = new Map<number, string | number | undefined>();
    for (const picture of clipsOf(scene, "main")) {
      for (let time = picture.start; time < endOf(picture); time += FRAME) {
        const clip = clipsOf(scene).find((clip) => clip.start <= time && time < endOf(clip));
        under.set(
          sourceAt(picture, time - picture.start),
          clip && (isSong(clip) ? "music" : sourceAt(clip, time - clip.start)),
        );
      }
    }
    return under;
  }

  /** Songs that touched still do, and those that played on still do. */
  function expectUnbroken(before: Clip[], after: Clip[]): void {
    expect(after.map(({ id }) => id)).toEqual(
      before.map(({ id }) => id).filter((id) => after.some((clip) => clip.id === id)),
    );
    for (const pair of pairsOf(before).filter(([left, right]) => endOf(left) === right.start)) {
      const [left, right] = pair.map(({ id }) => after.find((clip) => clip.id === id));
      if (!left || !right) continue;
      expect(right.start).toBe(endOf(left));
      if (jump(...pair) === 0 && left.assetId === right.assetId && left.rate === right.rate)
        expect(jump(left, right)).toBeLessThan(4);
    }
  }

  test("a cut breaks no song, and leaves all else under its picture", () => {
    fc.assert(
      fc.property(musicTrackArbitrary, rangesArbitrary, (music, shares) => {
        const scene = sceneWith(60, music);
        const [songs, before] = [songsOf(scene), underPicture(scene)];
        // Applying checks for overlaps.
        scene.cut(...rangesOn(scene, shares));
        expectUnbroken(songs, songsOf(scene));
        const after = underPicture(scene);
        expect([...after.values()]).toEqual([...after.keys()].map((frame) => before.get(frame)));
      }),
    );
  });

  test("restoring rounds of cuts in any order gives back every song as it was", () => {
    const rounds = fc.array(rangesArbitrary, { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(musicTrackArbitrary, rounds, fc.array(fc.nat(), { maxLength: 4 }), (music, rounds, picks) => {
        const scene = sceneWith(60, music);
        const placed = () =>
          songsOf(scene).map(({ start, duration, trimStart }) => [start, duration, Math.round(trimStart / 10)]);
        const [songs, before] = [placed(), underPicture(scene)];
        for (const shares of rounds) scene.cut(...rangesOn(scene, shares));
        for (const pick of picks) {
          const ids = listCuts(scene.transcript).map(({ id }) => id);
          scene.restore(ids.slice(pick % ids.length).slice(0, 1));
        }
        scene.restore();
        expect(placed()).toEqual(songs);
        expect(underPicture(scene)).toEqual(before);
      }),
    );
  });

  test("restoring cuts from before it was added breaks no song, and leaves all else under its picture", () => {
    fc.assert(
      fc.property(musicTrackArbitrary, rangesArbitrary, fc.subarray([0, 1, 2, 3, 4]), (music, shares, edges) => {
        const scene = sceneWith(90);
        scene.cut(...rangesOn(scene, shares));
        // Cuts that lie exactly where a clip will start, latest first.
        for (const clip of music.clips.filter((_, index) => edges.includes(index)).reverse()) {
          scene.cut([toSeconds(clip.start), toSeconds(clip.start) + 1]);
        }
        const [songs, before] = [songsOf(scene.add(music)), underPicture(scene)];
        scene.restore();
        const now = songsOf(scene);
        expect(now).toHaveLength(songs.length);
        expectUnbroken(songs, now);
        for (const [index, { start, duration }] of songs.entries()) {
          expect(now[index]?.duration).toBeGreaterThanOrEqual(duration);
          if (start === 0) expect(now[index]?.start).toBe(0);
        }
        const after = underPicture(scene);
        const others = [...before].filter(([, under]) => typeof under === "number");
        expect(others.map(([frame]) => [frame, after.get(frame)])).toEqual(others);
      }),
    );
  });

  test("a short has music wherever its passages had, and a song starts again only when it has run out", () => {
    fc.assert(
      fc.property(musicTrackArbitrary, rangesArbitrary, (music, shares) => {
        const scene = sceneWith(60, music);
        const before = underPicture(scene);
        const ranges = rangesOn(scene, shares).map(([start, end]) => ({ start, end }));
        const passages = toFrameRanges(ranges, scene.timeline).map(({ start, end }): [number, number] => [
          toSeconds(start),
          toSeconds(end),
        ]);
        const names = {
          ...music,
          clips: music.clips.map((clip) => ({ ...clip, name: clip.assetId ? clip.id : clip.name })),
        };
        const short = keep(sceneWith(60, names), ...passages);
        for (const [frame, under] of underPicture(short)) {
          if (before.get(frame) !== undefined) expect(under).toBe(before.get(frame));
        }
        for (const [left, right] of pairsOf(clipsOf(short))) {
          if (!isSong(left) || !left.assetId || left.name !== right.name) continue;
          expect(left.trimEnd).toBeLessThan((endOf(right) - endOf(left)) * left.rate);
        }
      }),
    );
  });
});
