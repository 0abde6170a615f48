import type { Measurer } from "@/lib/captions/measure";
import { lengthOf } from "@/lib/captions/rules";
import type { Operation } from "@/lib/timeline/plan";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { makeClip, makeTrack } from "./timeline";

/** A font whose letters are all as wide, for tests without a canvas. */
export const evenFont: Measurer = () => (text) => lengthOf(text) * 0.55;

/** The timeline after operations on text tracks. */
export function withTextTracks(timeline: TimelineSnapshot, operations: readonly Operation[] = []): TimelineSnapshot {
  let { tracks } = timeline;
  for (const operation of operations) {
    if (operation.type === "setTrackNote") {
      tracks = tracks.map((track) => (track.id === operation.trackId ? { ...track, note: operation.note } : track));
    }
    if (operation.type !== "setTextTrack") continue;
    const clips = operation.clips.map(({ content, look, ...rest }) => ({
      ...makeClip({ kind: "text", assetId: undefined, audible: false, text: { content, look } }),
      ...rest,
    }));
    const track = makeTrack(operation.trackId, clips, { kind: "text", name: operation.name, note: operation.note });
    const index = tracks.findIndex(({ id }) => id === track.id);
    tracks = index < 0 ? [track, ...tracks] : tracks.with(index, track);
  }
  // Notes are saved as JSON.
  return JSON.parse(JSON.stringify({ ...timeline, tracks }));
}
