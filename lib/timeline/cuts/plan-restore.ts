import { firstIndex } from "@/lib/transcript/ranges";
import type { Piece, Plan } from "../plan";
import type { TimelineTranscript } from "../projection";
import type { Bookmark, Track } from "../snapshot";
import { moveBookmarks, waitingBookmarks } from "./bookmarks";
import { endOf } from "./frames";
import type { Gap, Returning, Unshelved } from "./gap";
import { anchorRecords, locateRecords } from "./joins";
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
import {
  type CutRecord,
  discardShelves,
  type Part,
  playbackOf,
  SOURCE_TOLERANCE,
  shelvesOf,
  sourceAt,
  writeRecords,
} from "./record";
import { restoreMusic } from "./restore-music";

/** A record's parts in order. Those of a clip that stays in one piece become one. */
function returningParts({ parts }: CutRecord, gapStart: number): Returning[] {
  const returning = new Map<string | Part, Returning>();
  for (const part of parts.toSorted((a, b) => a.offset - b.offset)) {
    const start = gapStart + part.offset;
    const earlier = part.clipId ? returning.get(part.clipId) : undefined;
    const joined = earlier && {
      ...earlier,
      shelf: earlier.shelf ?? part.shelf,
      music: earlier.music ?? part.music,
      duration: start + part.duration - earlier.start,
    };
    returning.set(part.clipId ?? part, joined ?? { ...part, start });
  }
  return [...returning.values()];
}

/** Whether a piece, made longer towards one side, would show exactly what the part did. */
function canGrowOver(piece: Placed, part: Returning, side: "opensClip" | "closesClip"): boolean {
  const { clip } = piece;
  const { origin } = part;
  if (part.clipId) return part.clipId === clip.id;
  if (!origin || clip.animated || origin.playback !== playbackOf(clip)) return false;
  // Across an edge that was there before the cut lies another clip, which may look different.
  if (origin[side] && origin.style !== clip.style) return false;
  return Math.abs(sourceAt(clip, piece.offset + part.start - piece.start) - origin.source) <= SOURCE_TOLERANCE;
}

const isSameShot = (left: Placed, right: Placed): boolean =>
  !left.clip.animated &&
  left.clip.style === right.clip.style &&
  playbackOf(left.clip) === playbackOf(right.clip) &&
  Math.abs(sourceAt(left.clip, left.offset + left.duration) - sourceAt(right.clip, right.offset)) <= SOURCE_TOLERANCE;

/** Grows the pieces on both sides of a gap over their parts, and returns the other parts that there is room for. */
function fillGap(pieces: Placed[], parts: Returning[], gap: Gap): Returning[] {
  const index = firstIndex(pieces, (piece) => piece.start >= gap.start);
  const [left, right] = [pieces[index - 1], pieces[index]];
  const wasSplit = parts.some(({ clipId }) => !clipId);
  for (const part of [...parts]) {
    if (!left || part.start !== endOf(left) || !canGrowOver(left, part, "opensClip")) break;
    left.duration += part.duration;
    parts.shift();
  }
  const free = { start: left ? endOf(left) : 0, end: right?.start ?? Number.POSITIVE_INFINITY };
  for (const part of parts.toReversed()) {
    if (endOf(part) !== right?.start || part.start < free.start || !canGrowOver(right, part, "closesClip")) break;
    right.start = free.end = part.start;
    right.duration += part.duration;
    if (!part.clipId) right.offset -= part.duration;
    parts.pop();
  }
  if (left && right && free.start === free.end && (left.clip === right.clip || (wasSplit && isSameShot(left, right)))) {
    // One clip lies across the join where it stood in for a sliver. Its longer side shows the right frames.
    if (left.clip === right.clip && left.duration < right.duration) left.offset = right.offset - left.duration;
    left.duration += right.duration;
    pieces.splice(index, 1);
  }
  return parts.filter((part) => part.start >= free.start && endOf(part) <= free.end);
}

/** Makes room on every track where these cuts were, and puts back what they removed. */
export function planRestore(
  transcript: TimelineTranscript,
  ids: readonly string[],
  records = locateRecords(transcript.timeline),
): Plan {
  const { timeline } = transcript;
  const wanted = new Set(ids);
  const moves: Move[] = [{ start: 0, end: Number.POSITIVE_INFINITY, to: 0 }];
  const gaps: Gap[] = [];
  const remaining: CutRecord[] = [];
  const bookmarks = new Map<Bookmark, number>();
  for (const record of records) {
    const move = moves.at(-1) as Move;
    const start = move.to + record.time - move.start;
    if (!wanted.delete(record.id)) {
      remaining.push({ ...record, time: start });
      for (const [bookmark] of waitingBookmarks(timeline, record))
        bookmarks.set(bookmark, start + bookmark.time - record.time);
      continue;
    }
    gaps.push({ start, end: start + record.duration, parts: returningParts(record, start), record });
    for (const [bookmark, offset] of waitingBookmarks(timeline, record)) bookmarks.set(bookmark, start + offset);
    moves.push({ start: record.time, end: move.end, to: start + record.duration });
    move.end = record.time;
  }
  if (wanted.size > 0) throw new Error("That cut is no longer on the timeline, so it cannot be restored.");

  const opened = (track: Track) =>
    track.clips.flatMap((clip) => {
      const pieces: Placed[] = piecesIn(clip, moves);
      return staysWhole(clip, transcript) ? asOnePiece(pieces) : pieces;
    });
  const layout: Layout = new Map(timeline.tracks.map((track) => [track.id, opened(track)]));
  const unshelved: Unshelved[] = [];
  for (const gap of gaps) {
    for (const trackId of new Set(gap.parts.map((part) => part.trackId))) {
      const parts = gap.parts.filter((part) => part.trackId === trackId);
      for (const part of fillGap(layout.get(trackId) ?? [], parts, gap)) {
        const { shelf: key, shelfOffset: offset = 0, start, duration } = part;
        if (key) unshelved.push({ key, part, piece: { offset, start, duration } });
      }
    }
  }
  restoreMusic(transcript, layout, gaps, unshelved);
  // Of a part that returns only in part, the rest stays on the shelf.
  const stillShelved = new Map(remaining.flatMap(({ parts }) => parts.map((part) => [part.shelf, part])));
  const restOf = (key: string): Piece[] => {
    const part = stillShelved.get(key);
    return part ? [{ offset: 0, start: 0, duration: (part.shelfOffset ?? 0) + part.duration, shelf: key }] : [];
  };
  return planFor(timeline, [
    ...sliceOperations(timeline, [...layout.values()].flat()),
    ...unshelved.map(({ key, piece }) => ({ type: "unshelve" as const, key, pieces: [piece, ...restOf(key)] })),
    ...discardShelves(timeline, [...shelvesOf(remaining), ...unshelved.map(({ key }) => key)]),
    ...writeRecords(timeline, anchorRecords(remaining, layout, transcript)),
    ...moveBookmarks(timeline, moves, bookmarks),
  ]);
}
