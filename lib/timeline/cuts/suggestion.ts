import type { TimeRange } from "@/lib/transcript/time-range";

/** A stretch of timeline seconds that a finder offers to cut. */
export interface Suggestion extends TimeRange {
  ticked: boolean;
  /** What it is, or why it needs a look. */
  remark?: string;
}

/** With a `doubt` it is offered but not ticked. */
export function suggest(
  { start, end }: TimeRange,
  { remark, doubt }: { remark?: string; doubt?: string } = {},
): Suggestion {
  return { start, end, ticked: doubt === undefined, remark: doubt ?? remark };
}
