import { expect, test } from "vitest";
import { APPLIED_LIMIT, withApplied } from "@/lib/opencut/page/applied";
import { checkContent } from "@/lib/opencut/page/check";
import type { MediaAsset } from "@/lib/opencut/page/core";
import { Draft, type SceneContent } from "@/lib/opencut/page/draft";
import { revisionOf } from "@/lib/opencut/page/revision";
import type { Shape } from "@/lib/opencut/page/shapes";
import type { Operation, Piece, TextClip } from "@/lib/timeline/plan";
import { type TextLook, toTicks } from "@/lib/timeline/snapshot";
import { makeContent, makeElement, makeRawTrack } from "../../support/raw-scene";

const look: TextLook = { fontFamily: "Arial", fontSize: 5, bold: true, color: "#ffffff", x: 1, y: 2, box: null };
const whole: Piece = { offset: 0, duration: toTicks(10), start: 0 };
const slice = (...pieces: Piece[]): Operation => ({ type: "slice", clipId: "clip", pieces });
const texts = (trackId: string, ...clips: Partial<TextClip>[]): Operation => ({
  type: "setTextTrack",
  trackId,
  name: "Captions",
  clips: clips.map((clip) => ({ start: 0, duration: 100, content: "Hi", look, ...clip })),
});

const FILES: Record<string, Partial<MediaAsset>> = {
  a: { type: "video", name: "Talk.mp4", duration: 10 },
  song: { type: "audio", name: "Song.wav", duration: 2.5 },
  still: { type: "image", name: "Still.png" },
  endless: { type: "audio", name: "Call.webm", duration: Number.POSITIVE_INFINITY },
};

function apply(
  before: SceneContent,
  operations: Operation[],
  shape: Shape = "params",
  assetIds = Object.keys(FILES),
): SceneContent {
  const untouched = structuredClone(before);
  const draft = new Draft(before, shape, new Map(assetIds.map((id) => [id, { id, ...FILES[id] } as MediaAsset])));
  Array.from(draft.apply(operations));
  const after = draft.finish();
  checkContent(before, after);
  expect(before).toEqual(untouched);
  return after;
}

test.each<[string, Operation[]]>([
  ["not on the timeline", [{ type: "slice", clipId: "other", pieces: [] }]],
  ["not on the timeline", [{ type: "setTrackNote", trackId: "other", note: {} }]],
  ["whole ticks", [slice({ ...whole, start: 0.5 })]],
  ["whole ticks", [slice({ ...whole, offset: 0.5, duration: 10 })]],
  ["before zero", [slice({ ...whole, start: -1 })]],
  ["no length", [slice({ ...whole, duration: 0 })]],
  ["whole ticks", [slice({ ...whole, duration: Number.NaN })]],
  ["overlap", [slice(whole, { ...whole, start: 1 })]],
  ["overlap", [texts("new", {}, { start: 99 })]],
  ["not a text track", [texts("main", {})]],
  ["not on its track", [texts("new", { id: "clip" })]],
  ["fontSize would be NaN", [texts("new", { look: { ...look, fontSize: Number.NaN } })]],
  ["under one key", [slice({ ...whole, shelf: "k" }, { ...whole, shelf: "k" })]],
  ["no longer kept", [{ type: "unshelve", key: "k", pieces: [whole] }]],
  ["a bookmark", [{ type: "setBookmarks", bookmarks: [{ time: 1.5 }] }]],
])("refuses a malformed plan: %s", (reason, operations) => {
  expect(() => apply(makeContent([makeElement()]), operations)).toThrow(reason);
});

test("an overlap that the user already had does not block a change", () => {
  const before = makeContent([makeElement(), makeElement({ id: "late", startTime: toTicks(9) })]);
  expect(apply(before, [slice({ ...whole, duration: toTicks(9.5) })]).tracks.main.elements).toHaveLength(2);
});

test("a shelved piece comes back on its own track, without the decoded sound that cannot be saved", () => {
  const sound = makeElement({ type: "audio", buffer: {} as AudioBuffer });
  const other = makeRawTrack("other", "audio", makeElement({ id: "other" }));
  const before = makeContent([], { audio: [{ ...makeRawTrack("voice", "audio", sound), muted: true }, other] });
  const cut = apply(before, [slice({ ...whole, shelf: "k" })]);
  expect(cut.tracks.audio).toEqual([other]);
  expect(cut.tracks.main.scribeShelf?.k?.element).not.toHaveProperty("buffer");

  const restore: Operation[] = [{ type: "unshelve", key: "k", pieces: [whole] }];
  expect(() => apply(cut, restore, "params", [])).toThrow("no longer among the project's files");
  const restored = apply(cut, restore);
  expect(restored.tracks.audio).toMatchObject([{ id: "voice", muted: true, elements: [{ mediaId: "a" }] }, other]);
  expect(restored.tracks.main).toEqual(before.tracks.main);
});

test.each([
  [
    "params",
    { params: { content: "Old", "transform.rotate": 9 } },
    { params: { content: "Hi", "transform.rotate": 9, "transform.positionY": 2 } },
  ],
  [
    "flat",
    { content: "Old", transform: { rotate: 9 } },
    { content: "Hi", transform: { rotate: 9, position: { x: 1, y: 2 } } },
  ],
] as const)("a changed text clip keeps its other fields in the %s shape", (shape, fields, expected) => {
  const before = makeContent([], { overlay: [makeRawTrack("text", "text", makeElement({ type: "text", ...fields }))] });
  expect(apply(before, [texts("text", { id: "clip" })], shape).tracks.overlay[0]?.elements).toMatchObject([expected]);
});

test("a moved bookmark keeps its colour", () => {
  const before = { ...makeContent([]), bookmarks: [{ time: 9, color: "#ff0000", duration: 5 }] };
  const after = apply(before, [{ type: "setBookmarks", bookmarks: [{ from: 0, time: 3 }] }]);
  expect(after.bookmarks).toEqual([{ time: 3, color: "#ff0000" }]);
});

test("the revision follows content, not identity", () => {
  const content = makeContent([makeElement({ params: { opacity: 1 } })]);
  expect(revisionOf(structuredClone(content))).toBe(revisionOf(content));
  expect(revisionOf(makeContent([makeElement({ params: { opacity: 0.5 } })]))).not.toBe(revisionOf(content));
  expect(revisionOf({ ...content, bookmarks: [{ time: 0 }] })).not.toBe(revisionOf(content));
});

test("a video goes after the main track's last clip, and sound on a track of its own", () => {
  const muted = { ...makeRawTrack("muted", "audio", makeElement({ id: "far", startTime: toTicks(60) })), muted: true };
  // Release 0.3.0 leaves fractions of a tick after a change of speed.
  const before = makeContent([makeElement({ startTime: toTicks(5), duration: 1000.6 })], { audio: [muted] });
  const { main, audio } = apply(before, [
    { type: "addAsset", assetId: "a" },
    { type: "addAsset", assetId: "song", start: toTicks(1) },
  ]).tracks;
  expect(main.elements[1]).toMatchObject({ mediaId: "a", startTime: toTicks(5) + 1001, duration: toTicks(10) });
  expect(audio).toMatchObject([muted, { muted: false, elements: [{ startTime: toTicks(1), duration: toTicks(2.5) }] }]);
});

test.each([
  ["still", "is not a recording"],
  ["endless", "does not know how long"],
  ["gone", "no longer in the project"],
])("adding the file %s is refused", (assetId, reason) => {
  expect(() => apply(makeContent([]), [{ type: "addAsset", assetId }])).toThrow(reason);
});

test("a scene keeps its latest plans' ids, once each, apart from its notes and its revision", () => {
  const before = makeContent([makeElement()]);
  const ids = Array.from({ length: APPLIED_LIMIT + 2 }, (_, index) => `plan ${index}`);
  const recorded = [...ids, "plan 5"].reduce(withApplied, before);
  expect(revisionOf(recorded)).toBe(revisionOf(before));
  const after = apply(recorded, [{ type: "setTrackNote", trackId: "main", note: { cuts: [] } }]);
  expect(after.tracks.main.scribeApplied).toEqual([...ids.slice(2).filter((id) => id !== "plan 5"), "plan 5"]);
  expect(() => withApplied(before, "x".repeat(201))).toThrow("200 characters");
});
