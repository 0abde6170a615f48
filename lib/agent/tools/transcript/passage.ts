import { z } from "zod";
import { Failure } from "@/lib/results/failure";
import type { Transcript } from "@/lib/timeline/projection";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { formatClock, parseClock } from "@/lib/transcript/clock";
import { middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { assetArgument } from "./scope";

export const passageArguments = {
  start: z.number().nonnegative().describe("Where the passage starts, in seconds."),
  end: z.number().nonnegative().describe("Where it ends, in seconds."),
  trackId: z.string().optional().describe("The track's id or its speaker's name, where people talk at once."),
  assetId: assetArgument,
};

/** Reads "1:02 to 1:30" or "62-90" at the start of a request, and gives what follows as `rest`. */
export function parsePassage(text: string): TimeRange & { rest: string } {
  const [, from = "", to = "", rest = ""] =
    /^(?:from )?([\d:.]+) ?(?:-|–|to) ?([\d:.]*\d)(?: ?[:,;–—](?= |$)|:)?(.*)$/is.exec(text) ?? [];
  const [start, end] = [parseClock(from), parseClock(to)];
  if (start === undefined || end === undefined)
    throw new Failure("bad-argument", "Say which passage, such as 1:02 to 1:30.");
  return { start, end, rest: rest.trim() };
}

export type PassageRequest = TimeRange & { trackId?: string };

export const isOnTrack = ({ trackId: wanted }: PassageRequest, trackId: string, speaker: string): boolean =>
  !wanted || wanted === trackId || wanted === speaker;

export function findPassage({ words }: Transcript, passage: PassageRequest): TimelineWord[] {
  const { start, end } = passage;
  return words.filter(
    (word) => middleOf(word) >= start && middleOf(word) <= end && isOnTrack(passage, word.trackId, word.speaker),
  );
}

export const describePassage = ({ start, end }: TimeRange): string => `${formatClock(start)} to ${formatClock(end)}`;
