import type { ToolContext } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { findCaptionTracks, hasUnreadableCaptions } from "@/lib/captions/notes";
import type { CaptionPlan } from "@/lib/captions/plan";
import type { CaptionStyle } from "@/lib/captions/style";
import { captionSettings } from "@/lib/storage/caption-settings";
import { type TimelineSnapshot, toSeconds } from "@/lib/timeline/snapshot";

/** OpenCut takes about a second to draw each thousand clips of a track, after every edit. */
const MAX_CAPTIONS = 10_000;

export interface PlacedCaptions {
  outcome: "added" | "updated" | "unchanged";
  count: number;
  /** The name of the language, for a translation. */
  language?: string;
  /** The first caption, in timeline seconds. */
  first?: { time: number; content: string };
  handMade: number;
  deleted: number;
}

/** The style of the scene's captions, or else the one last chosen. */
export async function currentStyle(timeline: TimelineSnapshot): Promise<CaptionStyle> {
  if (hasUnreadableCaptions(timeline)) {
    throw new Error("These captions were made by a newer version of Scribe. Update it, or delete their track first.");
  }
  const spoken = findCaptionTracks(timeline).find(({ note }) => !note.language);
  return spoken?.note.style ?? (await captionSettings.read()).style;
}

export function checkCount({ captions }: CaptionPlan): void {
  if (captions.length === 0) {
    throw new Error("The timeline has no speech to caption. Drag a recording onto it, or unmute its track.");
  }
  if (captions.length > MAX_CAPTIONS) {
    throw new Error(
      `That would be ${count(captions.length, "caption")}, and OpenCut becomes too slow past ${MAX_CAPTIONS.toLocaleString("en")}. Choose more words a caption, or export a subtitle file.`,
    );
  }
}

export async function placeCaptions(planned: CaptionPlan, context: ToolContext, language?: string) {
  const { plan, existing, captions, handMade, deleted } = planned;
  if (plan) {
    context.signal.throwIfAborted();
    context.progress({ stage: "Placing the captions" });
    await context.editor.apply(plan);
  }
  const [first] = captions;
  return {
    outcome: plan ? (existing ? "updated" : "added") : "unchanged",
    count: captions.length,
    language,
    first: first && { time: toSeconds(first.start), content: first.content },
    handMade,
    deleted,
  } satisfies PlacedCaptions;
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
