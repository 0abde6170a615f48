import { firstIndex, mergeRanges } from "@/lib/transcript/ranges";
import type { TimelineTranscript } from "../projection";
import { type Track, toSeconds, toTicks } from "../snapshot";
import { endOf, inSeconds, snapToFrame, type TickRange, timelineEnd } from "./frames";
import type { Placed } from "./layout";
import { spokenIn, wordsAround } from "./spoken";

/** A shorter piece of a clip shows as a flash or sounds as a click. */
export const SLIVER_TICKS = toTicks(0.1);

/** Word times are not sharper than this, in seconds. */
export const WORD_EDGE_TOLERANCE = 0.02;

/** Moves the edge of what is kept, earlier or later, to a clip's edge that is only a sliver away, if no word is in the way. */
function edgeMover(transcript: TimelineTranscript, otherEdges: readonly number[] = []) {
  const { timeline } = transcript;
  const last = timelineEnd(timeline);
  const edges = timeline.tracks
    .filter(({ kind }) => kind === "video" || kind === "audio")
    .flatMap(({ clips }) => clips.flatMap((clip) => [clip.start, endOf(clip)]))
    .concat(otherEdges)
    .sort((a, b) => a - b);
  const isWordless = (start: number, end: number) => spokenIn(transcript, inSeconds({ start, end })).length === 0;
  return {
    earlier(time: number): number {
      const edge = Math.min(time, edges[firstIndex(edges, (edge) => edge > time - SLIVER_TICKS)] ?? time);
      const moved = snapToFrame(edge, timeline, Math.floor);
      const { before } = wordsAround(transcript, toSeconds(time));
      const isClear = isWordless(moved, time) && (!before || before.end - WORD_EDGE_TOLERANCE <= toSeconds(moved));
      return isClear ? moved : time;
    },
    later(time: number): number {
      const edge = Math.max(time, edges[firstIndex(edges, (edge) => edge >= time + SLIVER_TICKS) - 1] ?? time);
      const moved = Math.min(last, snapToFrame(edge, timeline, Math.ceil));
      const { after } = wordsAround(transcript, toSeconds(time));
      const isClear = isWordless(time, moved) && (!after || after.start + WORD_EDGE_TOLERANCE >= toSeconds(moved));
      return isClear ? moved : time;
    },
  };
}

/** Merges cuts, and widens them over the slivers that they would leave, beside a clip's edge or between two cuts. */
export function widenOverSlivers(transcript: TimelineTranscript, cuts: readonly TickRange[]): TickRange[] {
  const merged = mergeRanges(cuts);
  const { earlier, later } = edgeMover(
    transcript,
    merged.flatMap(({ start, end }) => [start, end]),
  );
  return mergeRanges(merged.map(({ start, end }) => ({ start: earlier(start), end: later(end) })));
}

/** Passages without the sliver of another clip that they would start or end on. */
export function trimSlivers(transcript: TimelineTranscript, passages: readonly TickRange[]): TickRange[] {
  const { earlier, later } = edgeMover(transcript);
  return passages
    .map(({ start, end }) => ({ start: later(start), end: earlier(end) }))
    .filter(({ start, end }) => end > start);
}

/**
 * The pieces of one clip without the slivers that a cut could not take, because someone speaks there on another track.
 * The clip's next piece covers a sliver's place. A sliver that is all that is left goes, unless that opens a hole.
 */
export function absorbSlivers(pieces: readonly Placed[], track: Track): Placed[] {
  const kept: Placed[] = [];
  for (const piece of pieces) {
    const previous = kept.at(-1);
    if (previous && piece.duration < SLIVER_TICKS) previous.duration += piece.duration;
    else if (previous && previous.duration < SLIVER_TICKS) {
      previous.offset = piece.offset - previous.duration;
      previous.duration += piece.duration;
    } else kept.push({ ...piece });
  }
  return kept.filter(({ clip, duration }) => track.isMain || duration >= Math.min(SLIVER_TICKS, clip.duration));
}
