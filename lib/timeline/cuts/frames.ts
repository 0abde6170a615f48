import type { TimeRange } from "@/lib/transcript/time-range";
import { type Clip, TICKS_PER_SECOND, type TimelineSnapshot, toSeconds, toTicks } from "../snapshot";

/** Like a `TimeRange`, in whole ticks. */
export type TickRange = TimeRange;

export const endOf = ({ start, duration }: Pick<Clip, "start" | "duration">): number => start + duration;

export const timelineEnd = ({ tracks }: TimelineSnapshot): number =>
  Math.max(0, ...tracks.flatMap(({ clips }) => clips.slice(-1).map(endOf)));

export const frameTicks = ({ fps }: TimelineSnapshot): number =>
  Math.round((TICKS_PER_SECOND * fps.denominator) / fps.numerator);

export function snapToFrame(ticks: number, timeline: TimelineSnapshot, round = Math.round): number {
  const frame = frameTicks(timeline);
  return round(ticks / frame) * frame;
}

/** Ranges in seconds as whole frames of the timeline, in the same order. Those that hold no frame are left out. */
export function toFrameRanges(ranges: readonly TimeRange[], timeline: TimelineSnapshot): TickRange[] {
  const last = timelineEnd(timeline);
  const snap = (seconds: number) => Math.max(0, Math.min(last, snapToFrame(toTicks(seconds), timeline)));
  return ranges
    .map(({ start, end }) => ({ start: snap(start), end: snap(end) }))
    .filter(({ start, end }) => end > start);
}

export const inSeconds = ({ start, end }: TickRange): TimeRange => ({ start: toSeconds(start), end: toSeconds(end) });
