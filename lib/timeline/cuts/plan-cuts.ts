import type { TimeRange } from "@/lib/transcript/time-range";
import type { Plan } from "../plan";
import type { TimelineTranscript } from "../projection";
import { moveBookmarks } from "./bookmarks";
import { type TickRange, toFrameRanges } from "./frames";
import { anchorRecords } from "./joins";
import {
  asOnePiece,
  type Layout,
  type Move,
  type Placed,
  piecesIn,
  planFor,
  sliceOperations,
  staysWhole,
} from "./layout";
import { openRecords, recordLosses } from "./losses";
import { mendMusic, plannedMusic, songsOn } from "./music";
import { discardShelves, shelvesOf, writeRecords } from "./record";
import { absorbSlivers, widenOverSlivers } from "./slivers";

/** The stretches between the cuts, closed up. The last has no end. */
function keptBetween(cuts: readonly TickRange[]): Move[] {
  let to = 0;
  return [...cuts, undefined].map((cut, index) => {
    const move = { start: cuts[index - 1]?.end ?? 0, end: cut?.start ?? Number.POSITIVE_INFINITY, to };
    to += move.end - move.start;
    return move;
  });
}

/** Takes ranges of timeline seconds out of every track, closes the gaps, and records what went. */
export function planCuts(transcript: TimelineTranscript, ranges: readonly TimeRange[]): Plan {
  return planExactCuts(transcript, widenOverSlivers(transcript, toFrameRanges(ranges, transcript.timeline)));
}

/** The same for ticks, in order and apart. The record that takes in the one called `keptId` is called so too. */
export function planExactCuts(transcript: TimelineTranscript, cuts: readonly TickRange[], keptId?: string): Plan {
  const { timeline } = transcript;
  const kept = keptBetween(cuts);
  const { records, removals } = openRecords(transcript, cuts, kept, keptId);
  const layout: Layout = new Map();
  const shelved: Placed[][] = [];
  for (const track of timeline.tracks) {
    const songs = songsOn(track, transcript);
    const placed = track.clips.flatMap((clip) => {
      const whole = staysWhole(clip, transcript);
      let pieces: Placed[] = piecesIn(clip, kept);
      if (whole) pieces = asOnePiece(pieces);
      const speaks = clip.audible && transcript.clipKinds.get(clip.id) === "speech";
      if (!speaks && !clip.text && !songs.has(clip)) pieces = absorbSlivers(pieces, track);
      const fate = whole ? (pieces.length > 0 ? "shortened" : "gone") : "split";
      shelved.push(recordLosses(clip, track.id, removals, fate, songs.get(clip)));
      return pieces;
    });
    mendMusic(plannedMusic(placed, songs));
    layout.set(track.id, placed);
  }
  return planFor(timeline, [
    ...sliceOperations(timeline, [...layout.values(), ...shelved].flat()),
    ...discardShelves(timeline, shelvesOf(records)),
    ...writeRecords(timeline, anchorRecords(records, layout, transcript)),
    ...moveBookmarks(timeline, kept),
  ]);
}
