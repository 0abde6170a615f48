import { sourceRangeOf, toTimelineTime } from "@/lib/timeline/clip-time";
import { snapToFrame, timelineEnd } from "@/lib/timeline/cuts/frames";
import type { TextClip } from "@/lib/timeline/plan";
import { type TimelineSnapshot, toTicks } from "@/lib/timeline/snapshot";
import { mergeRanges } from "@/lib/transcript/ranges";
import { tokenize } from "@/lib/transcript/retype";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords } from "@/lib/transcript/word";
import type { Subtitle } from "@/lib/user-script/subtitles";
import { type Layout, layOut } from "./layout";
import { LineBreaker } from "./lines";
import type { Measurer } from "./measure";
import { findCaptionTracks } from "./notes";
import { SUBTITLE_RULES } from "./rules";
import { type CaptionStyle, changeStyle, PRESETS } from "./style";
import { captionsDuring, clearanceFrom } from "./subtitle-clips";
import { withDirection } from "./text";

export interface SubtitleRequest {
  subtitles: readonly Subtitle[];
  /** The recording whose seconds the times are. Without one, they are the timeline's. */
  assetId?: string;
  style: CaptionStyle;
  measurer: Measurer;
}

/** Text clips that show subtitles at their own times, to the frame, and how many subtitles the timeline has no place for. */
export function planSubtitles(
  timeline: TimelineSnapshot,
  request: SubtitleRequest,
): { clips: TextClip[]; left: number } {
  const { canvas } = timeline;
  // A style for a few words at a time cannot hold whole subtitles.
  const holdsLines = PRESETS[request.style.preset].rules === SUBTITLE_RULES;
  const style = holdsLines ? request.style : changeStyle(request.style, { preset: "boxed" });
  const place = placer(timeline, request.assetId);
  const placed = request.subtitles.map((subtitle) => ({ subtitle, ranges: place(subtitle) }));
  const times = placed.flatMap(({ ranges }) => ranges);

  // Captions may get a second line with any update.
  const captions = findCaptionTracks(timeline).map(({ note }) => ({
    text: { content: "x\nx", look: layOut(note.style, canvas, request.measurer).lookOf("x\nx") },
  }));
  const others = [...captions, ...captionsDuring(timeline, times)];
  const clearance = clearanceFrom(others, layOut(style, canvas, request.measurer), style.position, canvas);
  const layout = layOut(style, canvas, request.measurer, clearance);
  const shown = placed.flatMap(({ subtitle, ranges }) =>
    ranges.map((range) => ({ ...range, content: contentOf(subtitle, layout) })),
  );
  const clips = stack(shown).map(({ start, end, content }) => ({
    start,
    duration: end - start,
    content,
    look: layout.lookOf(content),
    note: { subtitle: true },
  }));
  return { clips, left: placed.filter(({ ranges }) => ranges.length === 0).length };
}

/** Where the timeline plays a stretch, in ticks on whole frames. Text past its end would add black frames. */
function placer(timeline: TimelineSnapshot, assetId?: string): (range: TimeRange) => TimeRange[] {
  const tracks = timeline.tracks.filter(({ kind }) => kind !== "text");
  const last = timelineEnd({ ...timeline, tracks });
  const snap = (seconds: number) => Math.min(last, snapToFrame(toTicks(seconds), timeline));
  const uses = tracks.flatMap(({ clips }) => clips.filter((clip) => clip.assetId === assetId));
  const heard = uses.some(({ audible }) => audible) ? uses.filter(({ audible }) => audible) : uses;
  const clips = heard.map((clip) => ({ clip, used: sourceRangeOf(clip) }));
  const throughClips = ({ start, end }: TimeRange) =>
    clips
      .filter(({ used }) => used.start < end && start < used.end)
      .map(({ clip, used }) => ({
        start: toTimelineTime(clip, Math.max(start, used.start)),
        end: toTimelineTime(clip, Math.min(end, used.end)),
      }));
  return (range) =>
    mergeRanges(
      (assetId ? throughClips(range) : [range]).map(({ start, end }) => ({ start: snap(start), end: snap(end) })),
    ).filter(({ start, end }) => end > start);
}

/** The file's own lines, unless one is too wide for the canvas. */
function contentOf({ lines }: Subtitle, layout: Layout): string {
  const texts = lines.map(({ text }) => text);
  if (layout.fits(texts.join("\n"))) return texts.map(withDirection).join("\n");
  const isDialogue = lines.some(({ text, voice }) => /^[-–—]/.test(text) || voice !== lines[0]?.voice);
  const broken = (isDialogue ? texts : [texts.join(" ")]).flatMap((text) => {
    const words = tokenize(text).map((word) => ({ ...word, language: "", start: 0, end: 0 }));
    return new LineBreaker(words, layout.rules).lines().map(joinWords);
  });
  return broken.map(withDirection).join("\n");
}

type Shown = TimeRange & { content: string };

/** A track shows one clip at a time, so subtitles that overlap share a clip while they do. */
function stack(shown: readonly Shown[]): Shown[] {
  const waiting = shown.toSorted((a, b) => a.start - b.start);
  const edges = [...new Set(shown.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  let [showing, next]: [Shown[], number] = [[], 0];
  return edges.flatMap((start, index) => {
    while (waiting[next]?.start === start) showing.push(waiting[next++] as Shown);
    showing = showing.filter(({ end }) => end > start);
    const content = [...new Set(showing.map((one) => one.content))].join("\n");
    return showing.length > 0 ? { start, end: edges[index + 1] as number, content } : [];
  });
}
