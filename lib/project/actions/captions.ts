import { measureOnCanvas } from "@/lib/captions/measure";
import { findCaptionTracks, hasUnreadableCaptions } from "@/lib/captions/notes";
import { type CaptionPlan, type CaptionRequest, planCaptions } from "@/lib/captions/plan";
import { type CaptionStyle, changeStyle } from "@/lib/captions/style";
import { findSubtitles, withoutClips } from "@/lib/captions/subtitle-clips";
import { Failure } from "@/lib/results/failure";
import { type Done, done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { captionSettings } from "@/lib/storage/caption-settings";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { type Clip, type TimelineSnapshot, toSeconds } from "@/lib/timeline/snapshot";
import { changeTimeline } from "../change-queue";
import type { Action, ActionContext } from "../context";
import { ensureTimeline } from "../ensure";

/** OpenCut takes about a second to draw each thousand clips of a track, after every edit. */
export const MAX_CAPTIONS = 10_000;

export interface PlacedCaptions {
  outcome: "added" | "updated" | "unchanged";
  count: number;
  /** The name of the language, for a translation. */
  language?: string;
  /** When the first caption shows, in timeline seconds. */
  first?: { time: number };
  handMade: number;
  deleted: number;
  /** How many subtitles they replaced. */
  removed?: number;
}

/** The style of the scene's captions, or else the one last chosen. */
export async function currentStyle(timeline: TimelineSnapshot): Promise<CaptionStyle> {
  if (hasUnreadableCaptions(timeline)) {
    throw new Failure(
      "newer-format",
      "These captions were made by a newer version of Scribe. Update it, or delete their track first.",
    );
  }
  const spoken = findCaptionTracks(timeline).find(({ note }) => !note.language);
  return spoken?.note.style ?? (await captionSettings.read()).style;
}

function checkCount({ captions }: CaptionPlan): void {
  if (captions.length === 0) {
    throw new Failure(
      "no-speech",
      "The timeline has no speech to caption. Drag a recording onto it, or unmute its track.",
    );
  }
  if (captions.length > MAX_CAPTIONS) {
    throw new Failure(
      "too-large",
      `That would be ${count(captions.length, "caption")}, and OpenCut becomes too slow past ${MAX_CAPTIONS.toLocaleString("en")}. Choose more words a caption, or export a subtitle file.`,
    );
  }
}

/** Asks what is to become of the text that new captions would be drawn over. It gives the ids of the clips to remove. */
export async function askAboutClips(
  clips: readonly Clip[],
  noun: string,
  { ask }: ActionContext,
): Promise<Set<string>> {
  if (clips.length === 0) return new Set();
  const answer = await ask({
    text: `The timeline already has ${count(clips.length, noun)}.`,
    options: [
      { value: "keep", label: "Keep both", detail: "The new captions are placed clear of them." },
      { value: "replace", label: "Replace them", detail: "Undo brings them back." },
    ],
  });
  return new Set(answer === "replace" ? clips.map(({ id }) => id) : []);
}

/** Only before a scene's first captions: later ones, and updates, keep clear of the subtitles that the user kept. */
export function askAboutSubtitles(timeline: TimelineSnapshot, context: ActionContext): Promise<Set<string>> {
  return askAboutClips(findCaptionTracks(timeline).length > 0 ? [] : findSubtitles(timeline), "subtitle", context);
}

/** Plans captions, and removes the subtitles with these ids in the same step. */
export function planInPlaceOf(
  replaced: ReadonlySet<string>,
  { timeline: before, words }: TimelineTranscript,
  request: CaptionRequest,
): CaptionPlan & { removed: number } {
  const gone = findSubtitles(before).filter(({ id }) => replaced.has(id));
  const { timeline, operations } = withoutClips(before, gone);
  const planned = planCaptions({ timeline, words }, request);
  checkCount(planned);
  const plan = planned.plan && { ...planned.plan, operations: [...operations, ...planned.plan.operations] };
  return { ...planned, plan, removed: plan ? gone.length : 0 };
}

export interface CaptionChange {
  /** What to change of the present style. */
  changes: Partial<CaptionStyle>;
  /** Discards what the user changed by hand. */
  reset?: boolean;
}

/** Puts captions on the timeline, or updates those that are there. */
export const placeCaptions: Action<CaptionChange, PlacedCaptions> = async ({ changes, reset }, context) => {
  const replaced = await askAboutSubtitles((await ensureTimeline(context)).timeline, context);
  context.progress({ stage: "Placing the captions" });
  const planned = await changeTimeline(context, async (transcript) => {
    const style = changeStyle(await currentStyle(transcript.timeline), changes);
    const planned = planInPlaceOf(replaced, transcript, { style, reset, measurer: measureOnCanvas });
    return { ...planned, style };
  });
  // The captions are placed, whether or not their style can be remembered for the next scene.
  await captionSettings.update({ style: planned.style }).catch(() => {});
  return reportPlaced(planned);
};

export function reportPlaced(planned: CaptionPlan & { removed: number }, language?: string): Done<PlacedCaptions> {
  const { plan, existing, captions, handMade, deleted, removed } = planned;
  const [first] = captions;
  const placed: PlacedCaptions = {
    outcome: plan ? (existing ? "updated" : "added") : "unchanged",
    count: captions.length,
    language,
    first: first && { time: toSeconds(first.start) },
    handMade,
    deleted,
    ...(removed > 0 && { removed }),
  };
  return done(`${describePlaced(placed)} ${describeHandMade(placed)}`.trim(), placed);
}

export function describePlaced({ outcome, language, ...placed }: PlacedCaptions): string {
  const captions = count(placed.count, language ? `${language} caption` : "caption");
  const instead = placed.removed ? `, in place of ${count(placed.removed, "subtitle")}` : "";
  if (outcome === "added") return `Added ${captions} on their own track${instead}.`;
  return outcome === "updated" ? `Updated the track: it now has ${captions}.` : `Already up to date: ${captions}.`;
}

/** Empty when the user has changed nothing. */
export function describeHandMade({ handMade, deleted }: Pick<PlacedCaptions, "handMade" | "deleted">): string {
  const parts = [handMade && `${handMade} edited`, deleted && `${deleted} deleted`].filter(Boolean);
  return parts.length > 0 ? `Your changes in OpenCut are kept: ${parts.join(", ")}.` : "";
}
