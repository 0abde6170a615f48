import type { TimeRange } from "@/lib/transcript/time-range";
import { sourceRangeOf, toTimelineTime } from "./clip-time";
import type { TimelineSnapshot } from "./snapshot";

/** The timeline second at which a stretch of an asset begins, or what is left of it. Undefined when none is in use. */
export function locateOnTimeline(
  timeline: TimelineSnapshot,
  assetId: string,
  range: TimeRange,
  near = 0,
): number | undefined {
  const places = timeline.tracks
    .flatMap(({ clips }) => clips)
    .filter((clip) => clip.assetId === assetId)
    .flatMap((clip) => {
      const used = sourceRangeOf(clip);
      const from = Math.max(used.start, range.start);
      const plays = from < used.end && (from === range.start || from < range.end);
      return plays ? [{ from, audible: clip.audible, time: toTimelineTime(clip, from) }] : [];
    });
  return places.sort(
    (a, b) =>
      Number(b.audible) - Number(a.audible) || a.from - b.from || Math.abs(a.time - near) - Math.abs(b.time - near),
  )[0]?.time;
}
