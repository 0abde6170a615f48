import { Failure } from "@/lib/results/failure";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { explainGuess } from "@/lib/timeline/cuts/guesses";
import { spokenIn } from "@/lib/timeline/cuts/spoken";
import type { Suggestion } from "@/lib/timeline/cuts/suggestion";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { type TimelineSnapshot, toSeconds } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import { excerptOf, type Quote } from "@/lib/transcript/excerpt";
import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";

/** A row of a list that the user reviews: a stretch of timeline seconds, with its words and those around it. */
export interface ReviewItem extends Quote, Suggestion {}

/** A list that waits for the user's ticks and click. It holds for one revision of one scene. */
export interface Review<Item extends Suggestion = ReviewItem> {
  sceneId: string;
  revision: string;
  items: Item[];
  /** The arguments that make the list anew. Absent when they hold times, which an edit makes wrong. */
  again?: Record<string, unknown>;
}

const CONTEXT_WORDS = 5;

export function toItem(
  transcript: TimelineTranscript,
  { start, end, ticked = true, remark }: TimeRange & Partial<Pick<Suggestion, "ticked" | "remark">>,
): ReviewItem {
  const { words, sources } = transcript;
  const first = firstIndex(words, (word) => middleOf(word) >= start);
  const next = firstIndex(words, (word) => middleOf(word) >= end);
  return {
    start,
    end,
    before: excerptOf(words.slice(Math.max(0, first - CONTEXT_WORDS), first), sources),
    text: excerptOf(spokenIn(transcript, { start, end }), sources),
    after: excerptOf(words.slice(next, next + CONTEXT_WORDS), sources),
    ticked,
    remark,
  };
}

/** Why a list no longer holds, if it does not. */
export function whyOutdated(review: Pick<Review, "sceneId" | "revision">, timeline: TimelineSnapshot) {
  if (timeline.sceneId !== review.sceneId) return "This list is for another scene.";
  return timeline.revision === review.revision ? undefined : "The timeline has changed since this list was made.";
}

export const tickedIn = <Item extends Suggestion>({ items }: Review<Item>): Item[] =>
  items.filter(({ ticked }) => ticked);

/** The ticked rows. Their times are those of the timeline that the user saw, so it throws if that has changed. */
export function requireCurrent<Item extends Suggestion>(review: Review<Item>, timeline: TimelineSnapshot): Item[] {
  const reason = whyOutdated(review, timeline);
  if (reason) throw new Failure("outdated-list", `${reason} Ask again.`);
  return tickedIn(review);
}

/** The range with its edges in the quiet between words. It throws where that cannot be found. */
export function requireFit(transcript: TimelineTranscript, range: TimeRange, purpose?: "cut" | "keep"): TimeRange {
  const where = formatClock(range.start);
  const last = toSeconds(timelineEnd(transcript.timeline));
  if (range.start >= last)
    throw new Failure("bad-argument", `The timeline ends at ${formatClock(last)}, before ${where}.`);
  const fitted = fitToWords(transcript, { start: range.start, end: Math.min(range.end, last) }, purpose);
  if (!fitted) throw new Failure("unmeasured", explainGuess(transcript, range));
  if (fitted.end === fitted.start) {
    throw new Failure("bad-argument", `The stretch at ${where} holds neither a whole word nor a whole frame.`);
  }
  return { start: fitted.start, end: Math.min(fitted.end, last) };
}
