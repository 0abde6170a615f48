/** A stretch of time in seconds, from `start` up to but not including `end`. */
export interface TimeRange {
  start: number;
  end: number;
}
