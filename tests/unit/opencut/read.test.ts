import { expect, test } from "vitest";
import type { OpenProject } from "@/lib/opencut/page/open-project";
import { readContext, readTimeline } from "@/lib/opencut/page/read";
import { checkFromPage, contextSchema, timelineSchema } from "@/lib/opencut/page-messages";
import { toTicks } from "@/lib/timeline/snapshot";
import format1 from "../../fixtures/stored-data/format-1-project.json";
import { makeContent, makeElement, makeRawTrack } from "../../support/raw-scene";

function open(scene: object, project: object = {}): OpenProject {
  const settings = { fps: { numerator: 30, denominator: 1 }, canvasSize: { width: 16, height: 9 } };
  const assets = [{ id: "a", name: "Screen.webm", type: "video", duration: Number.POSITIVE_INFINITY }];
  return {
    core: { media: { getAssets: () => assets } },
    project: { metadata: { id: "p", name: "Project" }, version: 25, settings, ...project },
    scene: { id: "s", name: "Scene", ...scene },
  } as unknown as OpenProject;
}

const crossed = (value: unknown) => JSON.parse(JSON.stringify(value));

test("a fork with one list of tracks and times in seconds can be read, but not written", () => {
  const main = { ...makeRawTrack("main", "video", makeElement({ startTime: 1.5, duration: 2 })), isMain: true };
  const fork = open(
    { tracks: [main], bookmarks: [3] },
    { version: 3, settings: { fps: 25, canvasSize: { width: 16, height: 9 } } },
  );
  expect(checkFromPage(contextSchema, crossed(readContext(fork)))).toMatchObject({
    writable: false,
    assets: [{ id: "a" }],
  });
  expect(checkFromPage(timelineSchema, crossed(readTimeline(fork)))).toMatchObject({
    tracks: [{ isMain: true, clips: [{ start: toTicks(1.5), duration: toTicks(2), audible: true }] }],
    bookmarks: [{ time: toTicks(3) }],
  });
});

test("fractions of a tick are rounded so that neighbours still touch", () => {
  const clips = [
    makeElement({ startTime: 0.4, duration: 10.4 }),
    makeElement({ id: "next", startTime: 10.8, duration: 5 }),
  ];
  expect(readTimeline(open(makeContent(clips))).tracks[0]?.clips).toMatchObject([
    { start: 0, duration: 11 },
    { start: 11 },
  ]);
});

test("a clip is not audible on a muted track, or when its file is gone", () => {
  const muted = { ...makeRawTrack("muted", "audio", makeElement({ type: "audio" })), muted: true };
  const { tracks } = readTimeline(open(makeContent([makeElement({ mediaId: "gone" })], { audio: [muted] })));
  expect(tracks.flatMap(({ clips }) => clips.map(({ audible }) => audible))).toEqual([false, false]);
});

test("a timeline with an impossible time is refused, with the place", () => {
  const timeline = crossed(readTimeline(open(makeContent([makeElement({ duration: 2 ** 52 })]))));
  expect(() => checkFromPage(timelineSchema, timeline)).toThrow("tracks.0.clips.0.duration");
});

test("a project that release 0.1.0 cut and captioned reads with its notes and its revision", () => {
  const { project, assets } = format1;
  const timeline = checkFromPage(
    timelineSchema,
    crossed(
      readTimeline({
        core: { media: { getAssets: () => assets } },
        project,
        scene: project.scenes[0],
        scenes: project.scenes,
      } as unknown as OpenProject),
    ),
  );
  // The card that was left unapplied names this revision.
  expect(timeline).toMatchObject({ revision: "1wed7mc.1rohfqu", applied: [] });
  const [captions, main] = timeline.tracks;
  expect(captions?.clips.filter(({ note }) => note)).toHaveLength(10);
  expect(main?.note).toMatchObject({
    cuts: { format: 1, records: [{ words: [{ text: "Um," }] }, { words: [{ text: "next" }, { text: "week." }] }] },
  });
});
