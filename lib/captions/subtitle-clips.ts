import { endOf } from "@/lib/timeline/cuts/frames";
import type { Operation } from "@/lib/timeline/plan";
import type { Clip, TimelineSnapshot } from "@/lib/timeline/snapshot";
import { mergeRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { type Canvas, FULL_HEIGHT_SIZE, type Layout, LINE_HEIGHT } from "./layout";

type TextClip = Clip & Required<Pick<Clip, "text">>;

/** OpenCut names the clips of a file that it imports, and of its own transcription, "Caption 1" and so on. */
const isSubtitle = (clip: Clip): clip is TextClip =>
  clip.text !== undefined && !clip.note?.caption && (clip.note?.subtitle === true || /^Caption \d/.test(clip.name));

/** The subtitles on a timeline that have a timing of their own: OpenCut's, and those that we made from a file. */
export const findSubtitles = ({ tracks }: TimelineSnapshot): TextClip[] =>
  tracks.flatMap(({ clips }) => clips.filter(isSubtitle));

/** The subtitles and captions that show between the first and the last of these ticks. Each recording may have its own. */
export function captionsDuring({ tracks }: TimelineSnapshot, times: readonly TimeRange[]): Clip[] {
  const [span = { start: 0, end: 0 }] = mergeRanges(times, Infinity);
  return tracks.flatMap(({ clips }) =>
    clips.filter(
      (clip) => (clip.note?.caption || isSubtitle(clip)) && clip.start < span.end && endOf(clip) > span.start,
    ),
  );
}

/** The timeline without these clips, and the operations that make it so. */
export function withoutClips(timeline: TimelineSnapshot, clips: readonly Clip[]) {
  const gone = new Set(clips);
  const tracks = timeline.tracks.map((track) => ({ ...track, clips: track.clips.filter((clip) => !gone.has(clip)) }));
  const operations = clips.map(({ id }): Operation => ({ type: "slice", clipId: id, pieces: [] }));
  return { timeline: { ...timeline, tracks }, operations };
}

/** In ems, for a box and some air. */
const MARGIN = 0.6;
const ROUNDING_PIXELS = 2;

/** How many pixels captions in this layout must move, towards the far edge, to be clear of these clips. */
export function clearanceFrom(
  clips: readonly Pick<Clip, "text">[],
  layout: Layout,
  position: number,
  canvas: Canvas,
): number {
  // Seen from the edge that the captions are at: larger is nearer to it.
  const side = position < 50 ? -1 : 1;
  const bandOf = ({ content, look }: TextClip["text"], margin: number) => {
    const ems = content.split("\n").length * LINE_HEIGHT + margin;
    const half = (ems * look.fontSize * canvas.height) / FULL_HEIGHT_SIZE / 2;
    return { far: side * look.y - half, near: side * look.y + half };
  };
  const own = bandOf({ content: "x\nx", look: layout.lookOf("x\nx") }, MARGIN);
  const bands = clips.flatMap(({ text }) => (text ? bandOf(text, MARGIN) : [])).sort((a, b) => b.near - a.near);
  let clearance = 0;
  for (const { far, near } of bands) {
    const overlap = Math.min(near, own.near - clearance) - Math.max(far, own.far - clearance);
    if (overlap > ROUNDING_PIXELS) clearance = own.near - far;
  }
  return Math.ceil(clearance);
}
