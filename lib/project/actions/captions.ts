import { measureOnCanvas } from "@/lib/captions/measure";
import { findCaptionTracks, hasUnreadableCaptions } from "@/lib/captions/notes";
import { type CaptionPlan, planCaptions } from "@/lib/captions/plan";
import { type CaptionStyle, changeStyle } from "@/lib/captions/style";
import { Failure } from "@/lib/results/failure";
import { type Done, done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { captionSettings } from "@/lib/storage/caption-settings";
import { type TimelineSnapshot, toSeconds } from "@/lib/timeline/snapshot";
import { changeTimeline } from "../change-queue";
import type { Action } from "../context";
import { ensureTimeline } from "../ensure";

/** OpenCut takes about a second to draw each thousand clips of a track, after every edit. */
const MAX_CAPTIONS = 10_000;

export interface PlacedCaptions {
  outcome: "added" | "updated" | "unchanged";
  count: number;
  /** The name of the language, for a translation. */
  language?: string;
  /** When the first caption shows, in timeline seconds. */
  first?: { time: number };
  handMade: number;
  deleted: number;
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

export function checkCount({ captions }: CaptionPlan): void {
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

export interface CaptionChange {
  /** What to change of the present style. */
  changes: Partial<CaptionStyle>;
  /** Discards what the user changed by hand. */
  reset?: boolean;
}

/** Puts captions on the timeline, or updates those that are there. */
export const placeCaptions: Action<CaptionChange, PlacedCaptions> = async ({ changes, reset }, context) => {
  await ensureTimeline(context);
  context.progress({ stage: "Placing the captions" });
  const planned = await changeTimeline(context, async (transcript) => {
    const style = changeStyle(await currentStyle(transcript.timeline), changes);
    const planned = planCaptions(transcript, { style, reset, measurer: measureOnCanvas });
    checkCount(planned);
    return { ...planned, style };
  });
  // The captions are placed, whether or not their style can be remembered for the next scene.
  await captionSettings.update({ style: planned.style }).catch(() => {});
  return reportPlaced(planned);
};

export function reportPlaced(planned: CaptionPlan, language?: string): Done<PlacedCaptions> {
  const { plan, existing, captions, handMade, deleted } = planned;
  const [first] = captions;
  const placed: PlacedCaptions = {
    outcome: plan ? (existing ? "updated" : "added") : "unchanged",
    count: captions.length,
    language,
    first: first && { time: toSeconds(first.start) },
    handMade,
    deleted,
  };
  return done(`${describePlaced(placed)} ${describeHandMade(placed)}`.trim(), placed);
}

export function describePlaced({ outcome, language, ...placed }: PlacedCaptions): string {
  const captions = count(placed.count, language ? `${language} caption` : "caption");
  if (outcome === "added") return `Added ${captions} on their own track.`;
  return outcome === "updated" ? `Updated the track: it now has ${captions}.` : `Already up to date: ${captions}.`;
}

/** Empty when the user has changed nothing. */
export function describeHandMade({ handMade, deleted }: Pick<PlacedCaptions, "handMade" | "deleted">): string {
  const parts = [handMade && `${handMade} edited`, deleted && `${deleted} deleted`].filter(Boolean);
  return parts.length > 0 ? `Your changes in OpenCut are kept: ${parts.join(", ")}.` : "";
}
