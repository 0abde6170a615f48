import { z } from "zod";
import { ToolError } from "@/lib/agent/result";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { spanOf } from "@/lib/timeline/cuts/spoken";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { toSeconds } from "@/lib/timeline/snapshot";
import { formatClock, parseClock } from "@/lib/transcript/clock";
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

const TIME = String.raw`\d+(?::\d\d){0,2}(?:\.\d+)?`;
const UNIT = "(?: ?(?:s|secs?|seconds?))?";
const RANGE = `(?:from |between )?(${TIME})${UNIT} ?(?:-|–|to|until|and) ?(${TIME})${UNIT}`;

/** Such as "0:10-0:20, 1:05 to 1:30". */
export const RANGE_LIST = `${RANGE}(?:[,;]? (?:and |then |and then )?${RANGE})*`;

/** Undefined when the text is anything but a list of time ranges. */
export function parseRanges(text: string): TimeRange[] | undefined {
  if (!new RegExp(`^${RANGE_LIST}$`, "i").test(text)) return undefined;
  const seconds = (clock = "") => {
    const time = parseClock(clock);
    if (time === undefined) throw new ToolError(`${clock} is not a time. Write it like 1:05.`);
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
  if (spans.length === 0) throw new ToolError(`Nobody says “${phrase}” on the timeline.`);
  return spans;
}

/** The range with its edges in the quiet between words. It throws where that cannot be found. */
export function requireFit(transcript: TimelineTranscript, range: TimeRange, purpose?: "cut" | "keep"): TimeRange {
  const where = formatClock(range.start);
  const last = toSeconds(timelineEnd(transcript.timeline));
  if (range.start >= last) throw new ToolError(`The timeline ends at ${formatClock(last)}, before ${where}.`);
  const fitted = fitToWords(transcript, { start: range.start, end: Math.min(range.end, last) }, purpose);
  if (!fitted) {
    throw new ToolError(
      `The words at ${where} have no measured times, so a cut there could clip them. Transcribe that passage again with a model on this computer, or include the words around it.`,
    );
  }
  if (fitted.end === fitted.start)
    throw new ToolError(`The stretch at ${where} holds neither a whole word nor a whole frame.`);
  return { start: fitted.start, end: Math.min(fitted.end, last) };
}
