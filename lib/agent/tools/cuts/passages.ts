import { z } from "zod";
import { Failure } from "@/lib/results/failure";
import { spanOf } from "@/lib/timeline/cuts/spoken";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { parseClock } from "@/lib/transcript/clock";
import { findPhrase } from "@/lib/transcript/search";
import type { TimeRange } from "@/lib/transcript/time-range";

export const MAX_ITEMS = 10_000;

export const rangesSchema = z
  .array(
    z
      .object({ start: z.number().min(0), end: z.number() })
      .refine(({ start, end }) => end > start, "A range must end after its start"),
  )
  .min(1)
  .max(MAX_ITEMS);

export const TIME = String.raw`\d+(?::\d\d){0,2}(?:\.\d+)?`;
const UNIT = "(?: ?(?:s|secs?|seconds?))?";
export const RANGE = `(?:from |between )?(${TIME})${UNIT} ?(?:-|–|to|until|and) ?(${TIME})${UNIT}`;

/** Such as "0:10-0:20, 1:05 to 1:30". */
export const RANGE_LIST = `${RANGE}(?:[,;]? (?:and |then |and then )?${RANGE})*`;

/** Undefined when the text is anything but a list of time ranges. */
export function parseRanges(text: string): TimeRange[] | undefined {
  if (!new RegExp(`^${RANGE_LIST}$`, "i").test(text)) return undefined;
  const seconds = (clock = "") => {
    const time = parseClock(clock);
    if (time === undefined) throw new Failure("bad-argument", `${clock} is not a time. Write it like 1:05.`);
    return time;
  };
  return [...text.matchAll(new RegExp(RANGE, "gi"))].map(([, start, end]) => ({
    start: seconds(start),
    end: seconds(end),
  }));
}

export const unquote = (text = ""): string | undefined =>
  text.trim().replace(/^["“„'‘«](.*)["”“'’»]$/, "$1") || undefined;

export function findSpans(transcript: TimelineTranscript, phrase: string): TimeRange[] {
  const spans = findPhrase(transcript.words, phrase).map(spanOf);
  if (spans.length === 0) throw new Failure("no-match", `Nobody says “${phrase}” on the timeline.`);
  return spans;
}
