import { forgetCaptions } from "@/lib/captions/notes";
import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { count, formatLength } from "@/lib/results/wording";
import { planMarkers } from "@/lib/timeline/cuts/bookmarks";
import { frameTicks, timelineEnd } from "@/lib/timeline/cuts/frames";
import { locateRecords } from "@/lib/timeline/cuts/joins";
import { planCuts } from "@/lib/timeline/cuts/plan-cuts";
import { planKeepOnly } from "@/lib/timeline/cuts/plan-keep";
import { type Nudge, planNudge } from "@/lib/timeline/cuts/plan-nudge";
import { planRestore } from "@/lib/timeline/cuts/plan-restore";
import type { Suggestion } from "@/lib/timeline/cuts/suggestion";
import { locatePassage, type Passage } from "@/lib/timeline/locate-passage";
import type { Plan } from "@/lib/timeline/plan";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { type TimelineSnapshot, toSeconds } from "@/lib/timeline/snapshot";
import { followTokens, stretchOf, type Token } from "@/lib/timeline/tokens";
import { readQuote } from "@/lib/transcript/excerpt";
import type { TimeRange } from "@/lib/transcript/time-range";
import { changeTimeline } from "../change-queue";
import type { Action, ActionContext } from "../context";
import { type Review, requireCurrent, requireFit } from "../review";

/** Captions that a cut takes out must not count as deleted by hand. */
const withoutCaptions = (plan: Plan, { timeline }: TimelineTranscript): Plan => ({
  ...plan,
  operations: [...plan.operations, ...forgetCaptions(timeline, plan.operations)],
});

async function cut(
  context: ActionContext,
  find: (transcript: TimelineTranscript) => TimeRange[],
  onShown?: () => void,
) {
  const { before, after, ranges } = await changeTimeline(
    context,
    (transcript) => {
      const ranges = find(transcript);
      return { plan: withoutCaptions(planCuts(transcript, ranges), transcript), ranges };
    },
    onShown,
  );
  const saved = formatLength(toSeconds(timelineEnd(before) - timelineEnd(after)));
  return done(`Made ${count(ranges.length, "cut")}. The video is ${saved} shorter.`);
}

export const cutTicked: Action<Review<Suggestion> & { onShown?(): void }> = (review, context) =>
  cut(context, ({ timeline }) => requireCurrent(review, timeline), review.onShown);

export interface WordSelection {
  /** With the pauses and sounds that were selected too. */
  words: readonly Token[];
  /** The timeline on which they were selected. */
  seen: TimelineSnapshot;
}

/** Cuts words wherever the changes before this one have moved them. */
export const cutWords: Action<WordSelection & { onShown?(): void }> = ({ words, seen, onShown }, context) =>
  cut(
    context,
    (transcript) => {
      const runs = followTokens(words, seen, transcript);
      if (runs.length === 0)
        throw new Failure("gone", "Those words are no longer on the timeline, so nothing was cut.");
      return runs.map((tokens) => requireFit(transcript, stretchOf(tokens, transcript.timeline)));
    },
    onShown,
  );

/** `onShown` is called as soon as the timeline has changed. */
export const nudgeCut: Action<Nudge & { onShown?(): void }> = async ({ onShown, ...nudge }, context) => {
  const { after } = await changeTimeline(
    context,
    (transcript) => {
      if (!locateRecords(transcript.timeline).some(({ id }) => id === nudge.id))
        throw new Failure("gone", "That is no longer cut from this scene, so nothing was changed.");
      const plan = planNudge(transcript, nudge);
      if (!plan) throw new Failure("bad-argument", `That cut reaches the ${nudge.edge} of the timeline already.`);
      return { plan: withoutCaptions(plan, transcript) };
    },
    onShown,
  );
  const record = locateRecords(after).find(({ id }) => id === nudge.id);
  if (!record) return done("Restored the last frame of the cut.");
  return done(`The cut is now ${count(Math.round(record.duration / frameTicks(after)), "frame")} long.`);
};

/** Takes the ids of cuts. One that is back already is passed over. */
export const restoreCuts: Action<readonly string[]> = async (wanted, context) => {
  const { ids } = await changeTimeline(context, (transcript) => {
    const present = new Set(locateRecords(transcript.timeline).map(({ id }) => id));
    const ids = wanted.filter((id) => present.has(id));
    if (ids.length === 0) throw new Failure("gone", "That is no longer cut from this scene, so nothing was restored.");
    return { plan: planRestore(transcript, ids), ids };
  });
  return done(`Restored ${count(ids.length, "cut")}.`);
};

async function keep(context: ActionContext, name: string, find: (transcript: TimelineTranscript) => TimeRange[]) {
  const { after } = await changeTimeline(context, (transcript) => ({
    plan: planKeepOnly(transcript, find(transcript), name.trim()),
  }));
  const length = formatLength(toSeconds(timelineEnd(after)));
  return done(`Made the scene “${after.sceneName}”, ${length} long. The original is untouched.`);
}

export const keepTicked: Action<Review & { name: string }> = (review, context) =>
  keep(context, review.name, ({ timeline }) => requireCurrent(review, timeline));

/** Makes a scene of what the timeline still plays of these passages. */
export const keepPassages: Action<{ sceneId: string; passages: readonly Passage[]; name: string }> = (
  { sceneId, passages, name },
  context,
) =>
  keep(context, name, (transcript) => {
    if (transcript.timeline.sceneId !== sceneId)
      throw new Failure("other-scene", "Those passages are from another scene, so no scene was made.");
    const spans = passages.flatMap((passage) => locatePassage(transcript, passage));
    if (spans.length === 0)
      throw new Failure("gone", "Those passages are no longer on the timeline, so no scene was made.");
    return spans.map((span) => requireFit(transcript, span, "keep"));
  });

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
