import { ToolError, toFailure } from "@/lib/agent/result";
import type { ToolContext } from "@/lib/agent/tool";
import { type TranscribeOptions, transcribeAsset } from "@/lib/agent/transcribe-asset";
import { NoSoundError } from "@/lib/jobs/transcriber";
import type { Asset } from "@/lib/opencut/editor";
import type { TimelineTranscript, Transcript } from "@/lib/timeline/projection";
import { mergeRanges, subtractRanges, totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { readerOf } from "./reader";

/** Whisper needs the words around a clip's edge to hear the one at it, and a trim is often nudged later. */
const MARGIN_SECONDS = 5;
/** Every stretch costs a whole window, so stretches closer than this are cheaper as one. */
const JOIN_SECONDS = 20;
/** From this share in use, a recording is transcribed whole, so that no later edit has to wait. */
const WHOLE_SHARE = 0.5;

/** What the timeline says so far. It starts no transcription, so `missing` may list something. */
export async function loadTimelineTranscript(context: ToolContext): Promise<TimelineTranscript> {
  return readerOf(context).timeline(await context.editor.getTimeline());
}

/** What this asset, or else the timeline, says so far. */
export function loadTranscript(context: ToolContext, asset?: Asset): Promise<Transcript> {
  return asset ? readerOf(context).asset(asset) : loadTimelineTranscript(context);
}

/** Transcribes these source seconds of an asset that is on the timeline. `done` is left as it is. */
export async function transcribeInUse(
  context: ToolContext,
  assetId: string,
  { ranges, done = [] }: { ranges: readonly TimeRange[]; done?: readonly TimeRange[] },
  options: TranscribeOptions = {},
): Promise<void> {
  const asset = context.project.assets.find(({ id }) => id === assetId);
  const reader = readerOf(context);
  // A clip whose asset is gone plays nothing.
  if (!asset) return;
  const widened = ranges.map(({ start, end }) => ({
    start: Math.max(0, start - MARGIN_SECONDS),
    end: end + MARGIN_SECONDS,
  }));
  const parts = subtractRanges(mergeRanges(widened, JOIN_SECONDS), done);
  const whole = totalLength(parts) >= (asset.duration ?? 0) * WHOLE_SHARE;
  try {
    await transcribeAsset(context, asset, { ...options, ...(whole ? { first: parts } : { only: parts }) });
  } catch (error) {
    // A cancellation or a wrong argument is no fault of the file.
    if (error instanceof DOMException || error instanceof ToolError) throw error;
    if (!(error instanceof NoSoundError)) {
      const cause = toFailure(error).error;
      throw new ToolError(`“${asset.name}” was not transcribed. To go on without it, mute its clips. ${cause}`);
    }
    await reader.edit(({ soundless }) => ({ soundless: [...soundless, assetId] }));
  }
  reader.reread(assetId);
}

/** What the timeline says as it is now, after transcribing whatever of it was missing. */
export async function requireTimelineTranscript(context: ToolContext): Promise<TimelineTranscript> {
  const tried = new Set<string>();
  // The user can add a clip while another is being transcribed.
  for (;;) {
    const transcript = await loadTimelineTranscript(context);
    const next = transcript.missing.find((missing) => !tried.has(JSON.stringify(missing)));
    if (!next) return transcript;
    tried.add(JSON.stringify(next));
    const project = await context.editor.getContext();
    const done = transcript.sources.get(next.assetId)?.covered;
    await transcribeInUse({ ...context, project }, next.assetId, { ranges: next.ranges, done });
  }
}

/** What an asset says, with the user's corrections, after transcribing whatever of it was missing. */
async function requireAssetTranscript(context: ToolContext, asset: Asset): Promise<Transcript> {
  const reader = readerOf(context);
  if ((await reader.asset(asset)).missing.length > 0) {
    await transcribeAsset(context, asset);
    reader.reread(asset.id);
  }
  return reader.asset(asset);
}

/** The transcript of this asset, or else of the timeline. It throws when there are no words to work with. */
export async function requireTranscript(context: ToolContext, asset?: Asset): Promise<Transcript> {
  const transcript = asset ? await requireAssetTranscript(context, asset) : await requireTimelineTranscript(context);
  if (transcript.words.length > 0) return transcript;
  throw new ToolError(
    asset
      ? `“${asset.name}” has no speech.`
      : "There is no speech on the timeline. Drag a recording onto it, or unmute its track.",
  );
}
