import { firstIndex } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Plan } from "../plan";
import type { TimelineTranscript } from "../projection";
import { type Bookmark, type Clip, toSeconds, toTicks } from "../snapshot";
import { moveBookmarks } from "./bookmarks";
import { endOf, inSeconds, snapToFrame, type TickRange, timelineEnd } from "./frames";
import { anchorRecords, locateRecords } from "./joins";
import { type Layout, type Move, type Placed, piecesIn, planFor, sliceOperations, staysWhole } from "./layout";
import { moveMusic } from "./move-music";
import { songsOn } from "./music";
import { discardShelves, shelvesOf, writeRecords } from "./record";
import { SLIVER_TICKS, WORD_EDGE_TOLERANCE } from "./slivers";
import { overlapping, spokenIn } from "./spoken";
import { SHORTEST } from "./wordless";

/** A passage, and the tick outside it at which it is put in. Both are on the timeline as it is. */
export interface Relocation extends TickRange {
  at: number;
}

/**
 * A passage and its destination, given in seconds, on whole frames. Each goes to a clip's edge when only a moment
 * without words lies between, which would stay behind as a flash. Undefined when nothing would move.
 */
export function toRelocation(transcript: TimelineTranscript, passage: TimeRange, to: number): Relocation | undefined {
  const { timeline, tracks } = transcript;
  const last = timelineEnd(timeline);
  const edges = timeline.tracks
    .flatMap(({ clips }) => clips.filter((clip) => clip.assetId && !staysWhole(clip, transcript)))
    .flatMap((clip) => [clip.start, endOf(clip)]);
  function settle(seconds: number): number {
    const time = Math.max(0, Math.min(last, snapToFrame(toTicks(seconds), timeline)));
    const isClear = (edge: number) => {
      const [start, end] = [toSeconds(Math.min(edge, time)), toSeconds(Math.max(edge, time))];
      const between = { start: start + WORD_EDGE_TOLERANCE, end: end - WORD_EDGE_TOLERANCE };
      return between.end <= between.start || tracks.every(({ words }) => overlapping(words, between).length === 0);
    };
    const near = [0, last, ...edges].filter((edge) => Math.abs(edge - time) < toTicks(SHORTEST.pause) && isClear(edge));
    return near.sort((a, b) => Math.abs(a - time) - Math.abs(b - time))[0] ?? time;
  }
  const [start, end, at] = [passage.start, passage.end, to].map(settle) as [number, number, number];
  return end > start && (at <= start - SLIVER_TICKS || at >= end + SLIVER_TICKS) ? { start, end, at } : undefined;
}

/** Where the passage starts once it is moved. */
export const landingOf = ({ start, end, at }: Relocation): number => (at < start ? at : at - (end - start));

/** The whole timeline in its present order, as four stretches of which the middle two change places. */
function swap({ start, end, at }: Relocation): Move[] {
  const [from, middle, to] = at < start ? [at, start, end] : [start, end, at];
  return [
    { start: 0, end: from, to: 0 },
    { start: from, end: middle, to: from + to - middle },
    { start: middle, end: to, to: from },
    { start: to, end: Number.POSITIVE_INFINITY, to },
  ];
}

/** A title or a picture goes with what it lies over, in as few clips as it can. A caption stays one clip. */
function placeWhole(clip: Clip, moves: readonly Move[], transcript: TimelineTranscript): Placed[] {
  const pieces = piecesIn(clip, moves);
  const joined: (Placed & { words: number })[] = [];
  for (const { offset, start, duration } of pieces.sort((a, b) => a.start - b.start)) {
    const from = clip.start + offset;
    const words = pieces.length > 1 ? spokenIn(transcript, inSeconds({ start: from, end: from + duration })).length : 0;
    const last = joined.at(-1);
    if (last && endOf(last) === start)
      Object.assign(last, { duration: last.duration + duration, words: last.words + words });
    else joined.push({ clip, offset: 0, start, duration, words });
  }
  const [main] = joined.toSorted((a, b) => b.words - a.words || b.duration - a.duration);
  return joined.filter((piece) => piece === main || (!clip.note?.caption && piece.duration >= SLIVER_TICKS));
}

/** A bookmark with a length goes with its start, and cannot reach across to where the passage now is, or was. */
function confine(bookmark: Bookmark, { start, end }: Relocation): Bookmark {
  const { time, duration } = bookmark;
  if (!duration) return bookmark;
  const startsInside = time >= start && time < end;
  const endsInside = time + duration > start && time + duration <= end;
  return startsInside === endsInside ? bookmark : { ...bookmark, duration: (startsInside ? end : start) - time };
}

/** Moves a passage on every track. Earlier cuts go with the picture that follows them, and can still be restored. */
export function planMove(transcript: TimelineTranscript, relocation: Relocation): Plan {
  const { timeline } = transcript;
  const moves = swap(relocation);
  const passage = moves[relocation.at < relocation.start ? 2 : 1] as Move;
  const layout: Layout = new Map();
  for (const track of timeline.tracks) {
    const songs = songsOn(track, transcript);
    const others = track.clips
      .filter((clip) => !songs.has(clip))
      .flatMap((clip) => (staysWhole(clip, transcript) ? placeWhole(clip, moves, transcript) : piecesIn(clip, moves)));
    const pieces = [...others, ...moveMusic(songs, moves, passage, others)];
    layout.set(
      track.id,
      pieces.sort((a, b) => a.start - b.start),
    );
  }
  const records = locateRecords(timeline)
    .map((record) => {
      const move = moves[firstIndex(moves, ({ end }) => end > record.time)] as Move;
      return { ...record, time: move.to + record.time - move.start };
    })
    .sort((a, b) => a.time - b.time);
  const bookmarks = timeline.bookmarks.map((bookmark) => confine(bookmark, relocation));
  return planFor(timeline, [
    ...sliceOperations(timeline, [...layout.values()].flat()),
    ...discardShelves(timeline, shelvesOf(records)),
    ...writeRecords(timeline, anchorRecords(records, layout, transcript)),
    ...moveBookmarks({ ...timeline, bookmarks }, moves),
  ]);
}
