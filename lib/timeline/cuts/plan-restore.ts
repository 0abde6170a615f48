import { firstIndex } from "@/lib/transcript/ranges";
import type { Piece, Plan } from "../plan";
import type { TimelineTranscript } from "../projection";
import type { Bookmark, Clip, Track } from "../snapshot";
import { moveBookmarks, waitingBookmarks } from "./bookmarks";
import { endOf, type TickRange, timelineEnd } from "./frames";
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
import { mendMusic, type Planned, plannedMusic, type Song, songsOn } from "./music";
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

/** A part at the place that it returns to. */
type Returning = Part & { start: number };

/** The room that is made for a record, on the timeline after the change. */
interface Gap extends TickRange {
  parts: Returning[];
  record: CutRecord;
}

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

/** A part that comes back from the shelf as a clip of its own. */
interface Unshelved {
  key: string;
  part: Returning;
  piece: Piece;
}

/** Music that was added after a cut plays on over the gap, where it would leave a hole or a silent opening. */
function bridgeGap(pieces: readonly Placed[], songs: ReadonlyMap<Clip, Song>, gap: Gap, isLast: boolean): void {
  const { parts, beside } = gap.record;
  const isNew = (piece?: Placed): piece is Placed =>
    piece !== undefined &&
    songs.has(piece.clip) &&
    !beside.includes(piece.clip.id) &&
    !parts.some(({ clipId, origin }) => clipId === piece.clip.id || origin?.playback === playbackOf(piece.clip));
  const index = firstIndex(pieces, (piece) => piece.start >= gap.start);
  const left = pieces.slice(Math.max(0, index - 1), index).find((piece) => endOf(piece) === gap.start);
  const right = pieces.slice(index, index + 1).find((piece) => piece.start === gap.end && songs.has(piece.clip));
  if (isNew(left) && (right || isLast)) left.duration += gap.end - gap.start;
  else if (isNew(right) && (gap.start === 0 || (left && songs.has(left.clip)))) {
    right.duration += gap.end - gap.start;
    right.start = gap.start;
  }
}

/** One track's music, on the timeline and back from the shelf, in order. */
function musicOn(
  pieces: readonly Placed[],
  songs: ReadonlyMap<Clip, Song>,
  unshelved: readonly Unshelved[],
): Planned[] {
  const returned = unshelved.flatMap(({ part: { music }, piece }) => (music ? [{ ...music, piece, reserved: 1 }] : []));
  const all: (Planned & { leadsOn?: boolean })[] = [...plannedMusic(pieces, songs), ...returned];
  return all
    .sort((a, b) => a.piece.start - b.piece.start)
    .map((planned, index) => ({ ...planned, followsOn: planned.followsOn || all[index - 1]?.leadsOn === true }));
}

/** Makes room on every track where these cuts were, and puts back what they removed. */
export function planRestore(transcript: TimelineTranscript, ids: readonly string[]): Plan {
  const { timeline } = transcript;
  const wanted = new Set(ids);
  const moves: Move[] = [{ start: 0, end: Number.POSITIVE_INFINITY, to: 0 }];
  const gaps: Gap[] = [];
  const remaining: CutRecord[] = [];
  const bookmarks = new Map<Bookmark, number>();
  for (const record of locateRecords(timeline)) {
    const move = moves.at(-1) as Move;
    const start = move.to + record.time - move.start;
    if (!wanted.delete(record.id)) {
      remaining.push({ ...record, time: start });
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
        if (key)
          unshelved.push({ key, part, piece: { offset, start, duration, ...(part.music && { keepsFade: true }) } });
      }
    }
  }
  const end = timelineEnd(timeline);
  for (const track of timeline.tracks) {
    const songs = songsOn(track, transcript);
    const pieces = layout.get(track.id) ?? [];
    const returned = unshelved.filter(({ part }) => part.trackId === track.id);
    for (const gap of songs.size > 0 ? gaps : []) {
      const isFree = !returned.some(({ piece }) => piece.start < gap.end && endOf(piece) > gap.start);
      if (isFree) bridgeGap(pieces, songs, gap, gap.record.time >= end);
    }
    mendMusic(musicOn(pieces, songs, returned));
  }
  // A track that a cut emptied is made again by its clips.
  for (const trackId of new Set(unshelved.map(({ part }) => part.trackId))) {
    if (!layout.has(trackId))
      mendMusic(
        musicOn(
          [],
          new Map(),
          unshelved.filter(({ part }) => part.trackId === trackId),
        ),
      );
  }
  return planFor(timeline, [
    ...sliceOperations(timeline, [...layout.values()].flat()),
    ...unshelved.map(({ key, piece }) => ({ type: "unshelve" as const, key, pieces: [piece] })),
    ...discardShelves(timeline, [...shelvesOf(remaining), ...unshelved.map(({ key }) => key)]),
    ...writeRecords(timeline, anchorRecords(remaining, layout, transcript)),
    ...moveBookmarks(timeline, moves, bookmarks),
  ]);
}
