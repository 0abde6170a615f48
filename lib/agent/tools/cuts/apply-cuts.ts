import type { Success } from "@/lib/agent/result";
import type { ToolContext } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { forgetCaptions } from "@/lib/captions/notes";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { planCuts } from "@/lib/timeline/cuts/plan-cuts";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { toSeconds } from "@/lib/timeline/snapshot";
import type { TimeRange } from "@/lib/transcript/time-range";
import { applyAsSeen, done, formatLength, type Review, type Seen, tickedIn } from "./review";

export async function cutRanges(
  context: ToolContext,
  seen: Seen,
  ranges: readonly TimeRange[],
  fit: (transcript: TimelineTranscript, range: TimeRange) => TimeRange = (_, range) => range,
): Promise<Success<Review>> {
  const { before, after } = await applyAsSeen(context, seen, (transcript) => {
    const plan = planCuts(
      transcript,
      ranges.map((range) => fit(transcript, range)),
    );
    return { ...plan, operations: [...plan.operations, ...forgetCaptions(transcript.timeline, plan.operations)] };
  });
  const saved = formatLength(toSeconds(timelineEnd(before) - timelineEnd(after)));
  return done(after, `Made ${count(ranges.length, "cut")}. The video is ${saved} shorter.`);
}

/** The `apply` of every tool that lists cuts. */
export const applyCuts = (review: Review, context: ToolContext) => cutRanges(context, review, tickedIn(review));
