import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { formatLength } from "@/lib/results/wording";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { explainGuess } from "@/lib/timeline/cuts/guesses";
import { landingOf, planMove, type Relocation, toRelocation } from "@/lib/timeline/cuts/plan-move";
import { wordsAround } from "@/lib/timeline/cuts/spoken";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { toSeconds } from "@/lib/timeline/snapshot";
import { followTokens, isWord, stretchOf, type Token } from "@/lib/timeline/tokens";
import { formatClock } from "@/lib/transcript/clock";
import type { TimeRange } from "@/lib/transcript/time-range";
import { changeTimeline } from "../change-queue";
import type { Action, ActionContext } from "../context";
import { type Review, requireFit, whyOutdated } from "../review";
import type { WordSelection } from "./cuts";

export type Side = "before" | "after";

/** The quiet frame on one side of a token. Beside a pause, a breath of it stays on the far side. */
export function pointBeside(transcript: TimelineTranscript, token: Token, side: Side): number {
  const edge = side === "before" ? "start" : "end";
  const stretch = stretchOf([token], transcript.timeline);
  if (!isWord(token)) return stretch[edge];
  const { before, after } = wordsAround(transcript, token[edge]);
  const [neighbour, facing] = side === "before" ? ([before, "end"] as const) : ([after, "start"] as const);
  // A word that was typed in may have only its other edge guessed. Its neighbour then knows the gap between them.
  const point =
    fitToWords(transcript, stretch, "keep")?.[edge] ??
    (neighbour && fitToWords(transcript, neighbour, "keep")?.[facing]);
  if (point === undefined) throw new Failure("unmeasured", explainGuess(transcript, stretch));
  return point;
}

/** It throws when the passage would stay where it is. */
export function requireRelocation(transcript: TimelineTranscript, passage: TimeRange, to: number): Relocation {
  const relocation = toRelocation(transcript, requireFit(transcript, passage, "keep"), to);
  if (!relocation) throw new Failure("bad-argument", "It is there already. Choose a place outside the passage.");
  return relocation;
}

export const describeMove = (relocation: Relocation): string =>
  `${formatLength(toSeconds(relocation.end - relocation.start))} from ${formatClock(toSeconds(relocation.start))} to ${formatClock(toSeconds(landingOf(relocation)))}`;

async function move(
  context: ActionContext,
  find: (transcript: TimelineTranscript) => Relocation,
  onShown?: () => void,
) {
  const { relocation } = await changeTimeline(
    context,
    (transcript) => {
      const relocation = find(transcript);
      return { plan: planMove(transcript, relocation), relocation };
    },
    onShown,
  );
  return done(`Moved ${describeMove(relocation)}.`);
}

export interface WordMove extends WordSelection {
  /** One token, which may have been picked on a later timeline than the words. */
  target: WordSelection;
  side: Side;
  onShown?(): void;
}

/** Moves words beside another, wherever the changes before this one have left them both. */
export const moveWords: Action<WordMove> = ({ words, seen, target, side, onShown }, context) =>
  move(
    context,
    (transcript) => {
      const [tokens, ...apart] = followTokens(words, seen, transcript);
      const beside = followTokens(target.words, target.seen, transcript)[0]?.[0];
      if (!tokens || !beside || apart.length > 0)
        throw new Failure("gone", "Those words are no longer as they were on the timeline, so nothing was moved.");
      return requireRelocation(
        transcript,
        stretchOf(tokens, transcript.timeline),
        pointBeside(transcript, beside, side),
      );
    },
    onShown,
  );

/** Its times hold for one revision of one scene. */
export const moveStretch: Action<Relocation & Pick<Review, "sceneId" | "revision">> = (relocation, context) =>
  move(context, ({ timeline }) => {
    if (whyOutdated(relocation, timeline))
      throw new Failure("outdated-list", "The timeline has changed since this move was planned. Ask again.");
    return relocation;
  });
