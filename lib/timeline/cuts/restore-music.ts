import { firstIndex } from "@/lib/transcript/ranges";
import type { Piece } from "../plan";
import type { TimelineTranscript } from "../projection";
import { mediaOf } from "../recordings";
import type { Clip } from "../snapshot";
import { endOf, timelineEnd } from "./frames";
import type { Gap, Unshelved } from "./gap";
import type { Layout, Placed } from "./layout";
import { mendMusic, type Planned, plannedMusic, type Song, songsOn } from "./music";
import { playbackOf } from "./record";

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

/** Gives a piece the volume keys that were cut out of it. */
function returnVolume(piece: Piece, trackId: string, media: string, gaps: readonly Gap[]): void {
  const stretches = gaps.flatMap((gap) =>
    gap.record.parts.flatMap(({ volume, offset, duration, shelfOffset = 0, ...part }) => {
      const start = gap.start + offset;
      const isOwn = part.trackId === trackId && volume?.media === media && start >= piece.start && start < endOf(piece);
      return isOwn ? [{ shelf: volume.shelf, offset: shelfOffset, duration, start }] : [];
    }),
  );
  if (stretches.length > 0)
    piece.volumeFrom = [...(piece.volumeFrom ?? []), ...stretches].sort((a, b) => a.start - b.start);
}

/** Changes the music among the pieces, once the gaps are filled, so that it is unbroken and has all its keys. */
export function restoreMusic(
  transcript: TimelineTranscript,
  layout: Layout,
  gaps: readonly Gap[],
  unshelved: readonly Unshelved[],
): void {
  const { timeline } = transcript;
  const end = timelineEnd(timeline);
  // A track that a cut emptied is made again by its clips.
  for (const trackId of new Set([...layout.keys(), ...unshelved.map(({ part }) => part.trackId)])) {
    const track = timeline.tracks.find(({ id }) => id === trackId);
    const songs = track ? songsOn(track, transcript) : new Map<Clip, Song>();
    const pieces = layout.get(trackId) ?? [];
    const returned = unshelved.filter(({ part }) => part.trackId === trackId);
    for (const gap of songs.size > 0 ? gaps : []) {
      const isFree = !returned.some(({ piece }) => piece.start < gap.end && endOf(piece) > gap.start);
      if (isFree) bridgeGap(pieces, songs, gap, gap.record.time >= end);
    }
    for (const piece of pieces) if (piece.volumeFrom) returnVolume(piece, trackId, mediaOf(piece.clip), gaps);
    for (const { piece, part } of returned) if (part.volume) returnVolume(piece, trackId, part.volume.media, gaps);
    mendMusic(musicOn(pieces, songs, returned));
  }
}
