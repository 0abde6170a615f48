import { firstIndex } from "@/lib/transcript/ranges";
import type { Operation, Plan } from "../plan";
import { type Bookmark, type TimelineSnapshot, toTicks } from "../snapshot";
import { frameTicks, snapToFrame } from "./frames";
import { type Move, planFor } from "./layout";
import type { CutRecord } from "./record";

export interface Marker {
  /** In timeline seconds. */
  time: number;
  note: string;
}

/** The bookmarks that wait at a record's join, each with its offset in what was cut. */
export function waitingBookmarks(timeline: TimelineSnapshot, { time, marks }: CutRecord): [Bookmark, number][] {
  return marks.flatMap((offset, index): [Bookmark, number][] => {
    const bookmark = timeline.bookmarks.find((bookmark) => bookmark.time === time + index * frameTicks(timeline));
    return bookmark ? [[bookmark, offset]] : [];
  });
}

/**
 * Keeps bookmarks on what they mark. One inside a cut waits at the join rather than being lost, until `returning`
 * gives it its time back. `moves` are in order, and the last one has no end.
 */
export function moveBookmarks(
  timeline: TimelineSnapshot,
  moves: readonly Move[],
  returning: ReadonlyMap<Bookmark, number> = new Map(),
): Operation[] {
  if (timeline.bookmarks.length === 0) return [];
  const frame = frameTicks(timeline);
  const place = (time: number, passes: (move: Move) => boolean) => {
    const move = moves[firstIndex(moves, passes)] as Move;
    return move.to + Math.max(0, time - move.start);
  };
  let previous = Number.NEGATIVE_INFINITY;
  const bookmarks = timeline.bookmarks
    .map((bookmark, from) => ({
      bookmark,
      from,
      start: returning.get(bookmark) ?? place(bookmark.time, (move) => move.end > bookmark.time),
    }))
    .sort((a, b) => a.start - b.start || a.bookmark.time - b.bookmark.time)
    .map(({ bookmark, from, start }) => {
      // OpenCut tells bookmarks apart by their time alone.
      const time = start > previous ? start : previous + frame;
      previous = time;
      if (!bookmark.duration) return { ...bookmark, from, time };
      const end = bookmark.time + bookmark.duration;
      return { ...bookmark, from, time, duration: Math.max(frame, place(end, (move) => move.end >= end) - time) };
    });
  return [{ type: "setBookmarks", bookmarks }];
}

/** The markers whose frame has no bookmark yet, one for each frame, with their times in ticks. */
export function newBookmarks(timeline: TimelineSnapshot, markers: readonly Marker[]): Marker[] {
  const taken = new Set(timeline.bookmarks.map(({ time }) => snapToFrame(time, timeline)));
  return markers
    .map(({ time, note }) => ({ time: snapToFrame(toTicks(time), timeline, Math.floor), note }))
    .filter(({ time }) => !taken.has(time) && taken.add(time));
}

/** Adds bookmarks, and leaves those that are there as they are. */
export function planMarkers(timeline: TimelineSnapshot, markers: readonly Marker[]): Plan {
  const existing = timeline.bookmarks.map((bookmark, from) => ({ ...bookmark, from }));
  const bookmarks = [...existing, ...newBookmarks(timeline, markers)].sort((a, b) => a.time - b.time);
  return planFor(timeline, [{ type: "setBookmarks", bookmarks }]);
}
