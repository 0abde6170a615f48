import { propose, type Success, succeed, ToolError } from "@/lib/agent/result";
import type { ToolContext } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { planFor } from "@/lib/timeline/cuts/layout";
import type { Suggestion } from "@/lib/timeline/cuts/suggestion";
import type { Plan } from "@/lib/timeline/plan";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import { loadTimelineTranscript, requireTranscript } from "../transcript/load";

/** A list that waits for the user's ticks and click. It holds for one revision of one scene. */
export interface Review<Item extends Suggestion = Suggestion> {
  sceneId: string;
  revision: string;
  items: Item[];
  /** The arguments that make the list anew. Absent when they hold times, which an edit makes wrong. */
  again?: Record<string, unknown>;
  /** Shown instead of a list, when nothing was found or the change has been made. */
  outcome?: string;
}

/** The scene and revision that the user had before them. What is left out is taken as it is now. */
export type Seen = Partial<Pick<Review, "sceneId" | "revision">>;

const ITEMS_TOLD_TO_MODEL = 10;

/** "4.2 s", or "3:07" from a minute on: a cut is often shorter than a second. */
export const formatLength = (seconds: number): string =>
  seconds < 59.95 ? `${seconds.toFixed(1)} s` : formatClock(Math.round(seconds)).replace(/^0/, "");

export const tickedIn = <Item extends Suggestion>({ items }: Review<Item>): Item[] =>
  items.filter(({ ticked }) => ticked);

export function proposeReview<Rest extends Pick<Review, "items" | "again">>(
  { sceneId, revision }: TimelineSnapshot,
  rest: Rest,
  { noun, none }: { noun: string; none: string },
): Success<Review & Rest> {
  const { items } = rest;
  if (items.length === 0) return succeed(none, { sceneId, revision, ...rest, outcome: none });
  const lines = items
    .slice(0, ITEMS_TOLD_TO_MODEL)
    .map(
      ({ start, text, remark }) => `[${formatClock(start)}] ${text ? JSON.stringify(text) : (remark ?? "no words")}`,
    );
  if (items.length > lines.length) lines.push(`and ${items.length - lines.length} more`);
  const summary = `Listed ${count(items.length, noun)} for the user to review. Nothing changes until they apply the list.`;
  return propose([summary, ...lines].join("\n"), { sceneId, revision, ...rest });
}

export function done<Item extends Suggestion>(
  { sceneId, revision }: TimelineSnapshot,
  outcome: string,
): Success<Review<Item>> {
  return succeed(outcome, { sceneId, revision, items: [], outcome });
}

/** Binds the plan to the timeline that the user saw, so that the editor refuses it if that has changed since. */
export async function applyAsSeen(
  context: ToolContext,
  seen: Seen,
  makePlan: (transcript: TimelineTranscript) => Plan,
): Promise<{ before: TimelineSnapshot; after: TimelineSnapshot }> {
  const transcript = await loadTimelineTranscript(context);
  const { timeline } = transcript;
  const { sceneId = timeline.sceneId, revision = timeline.revision } = seen;
  const plan = revision === timeline.revision ? makePlan(transcript) : planFor(timeline, []);
  return { before: timeline, after: await context.editor.apply({ ...plan, sceneId, revision }) };
}

export async function requireSpeech(context: ToolContext): Promise<TimelineTranscript> {
  return (await requireTranscript(context)) as TimelineTranscript;
}

/** Finding nothing would be a wrong answer where no word can be cut at all. */
export async function requireTimedSpeech(context: ToolContext): Promise<TimelineTranscript> {
  const transcript = await requireSpeech(context);
  if (transcript.words.some(({ measured }) => measured)) return transcript;
  throw new ToolError(
    "This transcript has no word times, so nothing can be cut by word. Transcribe it with a model on this computer, or on a server that times words.",
  );
}
