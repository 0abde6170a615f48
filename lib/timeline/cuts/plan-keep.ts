import type { TimeRange } from "@/lib/transcript/time-range";
import type { Plan } from "../plan";
import type { TimelineTranscript } from "../projection";
import type { Clip } from "../snapshot";
import { endOf, toFrameRanges } from "./frames";
import { type Move, type Placed, piecesIn, planFor, sliceOperations, staysWhole, stretchOf } from "./layout";
import { lengthOfSource, type Song, songsOn } from "./music";
import { sourceAt, writeRecords } from "./record";
import { SLIVER_TICKS, trimSlivers } from "./slivers";

/** Joins the pieces that follow one another, as far as the clip is long, so that a title stays one clip. */
function playThrough(pieces: readonly Placed[]): Placed[] {
  const joined: Placed[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last && endOf(last) === piece.start && last.duration + piece.duration <= piece.clip.duration) {
      last.duration += piece.duration;
    } else joined.push({ ...piece, offset: 0 });
  }
  return joined;
}

/** One track's pieces in order, with its music playing on through the joins, and from where it was after a break. */
function withMusicThrough(pieces: readonly Placed[], songs: ReadonlyMap<Clip, Song>): Placed[] {
  const placed: Placed[] = [];
  const reached = new Map<Clip, number>();
  for (const piece of pieces) {
    const { clip } = piece;
    const first = songs.get(clip)?.first;
    if (!first) {
      placed.push(piece);
      continue;
    }
    const fits = (offset: number, duration: number) => sourceAt(clip, offset + duration) <= lengthOfSource(clip);
    const offsetOf = (source: number) => Math.round((source - clip.trimStart) / clip.rate);
    let last = placed.at(-1);
    if (last?.clip === clip && fits(last.offset, endOf(piece) - last.start)) last.duration = endOf(piece) - last.start;
    else {
      const resumed = offsetOf(reached.get(first) ?? clip.trimStart);
      last = {
        ...piece,
        offset: fits(resumed, piece.duration) ? resumed : 0,
        ...(clip.animated && { volumeFrom: [] }),
      };
      placed.push(last);
    }
    last.volumeFrom?.push(stretchOf(piece));
    reached.set(first, sourceAt(clip, last.offset + last.duration));
  }
  return placed;
}

/** Passages of timeline seconds, laid end to end. */
export function keptMoves(transcript: TimelineTranscript, passages: readonly TimeRange[]): Move[] {
  const { timeline } = transcript;
  const moves: Move[] = [];
  for (const { start, end } of trimSlivers(transcript, toFrameRanges(passages, timeline))) {
    const last = moves.at(-1);
    // Passages that follow on from each other need no cut, and their margins must not play twice.
    if (last && start > last.start && start < last.end + SLIVER_TICKS && end > last.end) last.end = end;
    else moves.push({ start, end, to: last ? last.to + last.end - last.start : 0 });
  }
  return moves;
}

/** A new scene that holds these passages of timeline seconds, in the order given. */
export function planKeepOnly(transcript: TimelineTranscript, passages: readonly TimeRange[], name: string): Plan {
  const { timeline } = transcript;
  const moves = keptMoves(transcript, passages);
  const placed = timeline.tracks.flatMap((track) => {
    const songs = songsOn(track, transcript);
    const pieces = track.clips.flatMap((clip) => {
      const pieces = moves.flatMap((move) => piecesIn(clip, [move]));
      return staysWhole(clip, transcript) && !songs.has(clip) ? playThrough(pieces) : pieces;
    });
    return withMusicThrough(
      pieces.sort((a, b) => a.start - b.start),
      songs,
    );
  });
  const bookmarks = moves
    .flatMap(({ start, end, to }) =>
      timeline.bookmarks.flatMap((bookmark, from) => {
        const { time, duration } = bookmark;
        if (time < start || time >= end) return [];
        return [
          { ...bookmark, from, time: to + time - start, ...(duration && { duration: Math.min(duration, end - time) }) },
        ];
      }),
    )
    .sort((a, b) => a.time - b.time);
  const plan = planFor(timeline, [
    ...sliceOperations(timeline, placed),
    ...writeRecords(timeline, []),
    { type: "setBookmarks", bookmarks },
  ]);
  return { ...plan, newSceneName: name };
}
