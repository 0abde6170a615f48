import type { Piece } from "../plan";
import type { TickRange } from "./frames";
import type { CutRecord, Part } from "./record";

/** A part at the place that it returns to. */
export type Returning = Part & { start: number };

/** The room that is made for a record, on the timeline after the change. */
export interface Gap extends TickRange {
  parts: Returning[];
  record: CutRecord;
}

/** A part that comes back from the shelf as a clip of its own. */
export interface Unshelved {
  key: string;
  part: Returning;
  piece: Piece;
}
