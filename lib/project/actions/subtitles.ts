import { measureOnCanvas } from "@/lib/captions/measure";
import { planSubtitles } from "@/lib/captions/plan-subtitles";
import { captionsDuring, withoutClips } from "@/lib/captions/subtitle-clips";
import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { endOf } from "@/lib/timeline/cuts/frames";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { parseScript } from "@/lib/user-script/parse";
import { changeTimeline } from "../change-queue";
import type { Action } from "../context";
import { askAboutClips, currentStyle, MAX_CAPTIONS } from "./captions";
import type { ImportedScript, ScriptRequest } from "./import-script";

/** Shows a subtitle file on a track of its own, at its own times. It needs no transcript, so it may be a translation. */
export const placeSubtitles: Action<ScriptRequest, ImportedScript> = async ({ text, asset }, context) => {
  const { subtitles } = parseScript(text);
  if (!subtitles) {
    throw new Failure("bad-script", "Plain text has no times. Put it on the transcript, and then add captions.");
  }
  const plan = async (timeline: TimelineSnapshot) => {
    const style = await currentStyle(timeline);
    const planned = planSubtitles(timeline, { subtitles, assetId: asset?.id, style, measurer: measureOnCanvas });
    if (planned.clips.length === 0) {
      const where = asset ? `a part of “${asset.name}” that is on the timeline` : "the length of the timeline";
      throw new Failure("no-place", `None of the subtitles falls within ${where}, so nothing was added.`);
    }
    return planned;
  };
  if (subtitles.length > MAX_CAPTIONS) {
    const most = MAX_CAPTIONS.toLocaleString("en");
    throw new Failure(
      "too-large",
      `That is ${count(subtitles.length, "subtitle")}, and OpenCut becomes too slow past ${most}.`,
    );
  }

  const seen = await context.editor.getTimeline();
  const times = (await plan(seen)).clips.map((clip) => ({ start: clip.start, end: endOf(clip) }));
  const replaced = await askAboutClips(captionsDuring(seen, times), "caption", context);
  context.progress({ stage: "Placing the subtitles" });
  const { clips, left, removed } = await changeTimeline(context, async (transcript) => {
    const gone = transcript.timeline.tracks.flatMap(({ clips }) => clips.filter(({ id }) => replaced.has(id)));
    const { timeline, operations } = withoutClips(transcript.timeline, gone);
    const planned = await plan(timeline);
    operations.push({ type: "setTextTrack", trackId: crypto.randomUUID(), name: "Subtitles", clips: planned.clips });
    const { projectId, sceneId, revision } = timeline;
    return { ...planned, removed: gone.length, plan: { projectId, sceneId, revision, operations } };
  });
  const summary = [
    `Added ${count(clips.length, "caption")} with the subtitles’ own timing.`,
    removed > 0 && `Removed the ${count(removed, "caption that was", "captions that were")} there.`,
    left > 0 && `Left out ${count(left, "subtitle")} whose time the timeline does not play.`,
  ]
    .filter(Boolean)
    .join(" ");
  return done(summary, { summary, unsaid: [] });
};
