import type { TimeRange } from "@/lib/transcript/time-range";
import { type Clip, TICKS_PER_SECOND, toSeconds } from "./snapshot";

export type Placement = Pick<Clip, "start" | "duration" | "trimStart" | "rate">;

/** Where a clip lies on the timeline, in seconds. */
export const timelineRangeOf = (clip: Placement): TimeRange => ({
  start: toSeconds(clip.start),
  end: toSeconds(clip.start + clip.duration),
});

/** The seconds of its asset that a clip plays. */
export const sourceRangeOf = (clip: Placement): TimeRange => ({
  start: toSeconds(clip.trimStart),
  end: toSeconds(clip.trimStart + clip.duration * clip.rate),
});

export const toSourceTime = (clip: Placement, timelineSeconds: number): number =>
  toSeconds(clip.trimStart + (timelineSeconds * TICKS_PER_SECOND - clip.start) * clip.rate);

export const toTimelineTime = (clip: Placement, sourceSeconds: number): number =>
  toSeconds(clip.start + (sourceSeconds * TICKS_PER_SECOND - clip.trimStart) / clip.rate);
