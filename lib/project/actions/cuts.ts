import { forgetCaptions } from "@/lib/captions/notes";
import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { count, formatLength } from "@/lib/results/wording";
import { planMarkers } from "@/lib/timeline/cuts/bookmarks";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planCuts } from "@/lib/timeline/cuts/plan-cuts";
import { planKeepOnly } from "@/lib/timeline/cuts/plan-keep";
import { planRestore } from "@/lib/timeline/cuts/plan-restore";
import { followWords } from "@/lib/timeline/follow-words";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { rangeOf } from "@/lib/timeline/script";
import { type TimelineSnapshot, toSeconds } from "@/lib/timeline/snapshot";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { readQuote } from "@/lib/transcript/excerpt";
import type { TimeRange } from "@/lib/transcript/time-range";
import { changeTimeline } from "../change-queue";
import type { Action, ActionContext } from "../context";
import { type Review, requireCurrent, requireFit } from "../review";

async function cut(
  context: ActionContext,
  find: (transcript: TimelineTranscript) => TimeRange[],
  onShown?: () => void,
) {
  const { before, after, ranges } = await changeTimeline(
    context,
    (transcript) => {
      const ranges = find(transcript);
      const plan = planCuts(transcript, ranges);
      const operations = [...plan.operations, ...forgetCaptions(transcript.timeline, plan.operations)];
      return { plan: { ...plan, operations }, ranges };
    },
    onShown,
  );
  const saved = formatLength(toSeconds(timelineEnd(before) - timelineEnd(after)));
  return done(`Made ${count(ranges.length, "cut")}. The video is ${saved} shorter.`);
}

export const cutTicked: Action<Review> = (review, context) =>
  cut(context, ({ timeline }) => requireCurrent(review, timeline));

export interface WordSelection {
  words: readonly TimelineWord[];
  /** The timeline on which they were selected. */
  seen: TimelineSnapshot;
}

/** Cuts words wherever the changes before this one have moved them. */
export const cutWords: Action<WordSelection & { onShown?(): void }> = ({ words, seen, onShown }, context) =>
  cut(
    context,
    (transcript) => {
      const found = followWords(words, seen, transcript);
      if (found.length === 0)
        throw new Failure("gone", "Those words are no longer on the timeline, so nothing was cut.");
      return [requireFit(transcript, rangeOf(found))];
    },
    onShown,
  );

/** Takes the ids of cuts. One that is back already is passed over. */
export const restoreCuts: Action<readonly string[]> = async (wanted, context) => {
  const { ids } = await changeTimeline(context, (transcript) => {
    const present = new Set(listCuts(transcript).map(({ id }) => id));
    const ids = wanted.filter((id) => present.has(id));
    if (ids.length === 0) throw new Failure("gone", "That is no longer cut from this scene, so nothing was restored.");
    return { plan: planRestore(transcript, ids), ids };
  });
  return done(`Restored ${count(ids.length, "cut")}.`);
};

export const keepTicked: Action<Review & { name: string }> = async (review, context) => {
  const { after } = await changeTimeline(context, (transcript) => ({
    plan: planKeepOnly(transcript, requireCurrent(review, transcript.timeline), review.name.trim()),
  }));
  const length = formatLength(toSeconds(timelineEnd(after)));
  return done(`Made the scene “${after.sceneName}”, ${length} long. The original is untouched.`);
};

export const markTicked: Action<Review> = async (review, context) => {
  const { before, after } = await changeTimeline(context, ({ timeline, sources }) => {
    const markers = requireCurrent(review, timeline).map((item) => ({
      time: item.start,
      note: readQuote(item, sources).text,
    }));
    return { plan: planMarkers(timeline, markers) };
  });
  return done(`Added ${count(after.bookmarks.length - before.bookmarks.length, "bookmark")}.`);
};
