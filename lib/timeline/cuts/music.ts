import type { TimelineTranscript } from "../projection";
import type { Clip, Track } from "../snapshot";
import { endOf } from "./frames";
import { type Placed, staysWhole } from "./layout";
import { playbackOf, SOURCE_TOLERANCE, sourceAt } from "./record";

/** A clip of music, and the clips of its track that it belongs with. */
export interface Song {
  /** The first of the clips that play one recording on without a break, as after a split to change the volume. */
  first: Clip;
  followsOn: boolean;
  leadsOn: boolean;
}

export const isMusic = (clip: Clip, transcript: TimelineTranscript): boolean =>
  (clip.kind === "audio" || clip.kind === "video") && staysWhole(clip, transcript);

const playsOn = (left?: Clip, right?: Clip): boolean =>
  left !== undefined &&
  endOf(left) === right?.start &&
  playbackOf(left) === playbackOf(right) &&
  Math.abs(sourceAt(left, left.duration) - right.trimStart) <= SOURCE_TOLERANCE;

/** For each of a track's clips of music. */
export function songsOn(track: Track, transcript: TimelineTranscript): Map<Clip, Song> {
  const songs = new Map<Clip, Song>();
  for (const [index, clip] of track.clips.entries()) {
    if (!isMusic(clip, transcript)) continue;
    const previous = track.clips[index - 1];
    const earlier = previous && playsOn(previous, clip) ? songs.get(previous) : undefined;
    songs.set(clip, {
      first: earlier?.first ?? clip,
      followsOn: !!earlier,
      leadsOn: playsOn(clip, track.clips[index + 1]),
    });
  }
  return songs;
}

/** In source ticks. */
export const lengthOfSource = (clip: Clip): number => sourceAt(clip, clip.duration) + clip.trimEnd;

/** What a clip plays. Its piece's `offset` counts from `source`. */
export interface Playing {
  playback: string;
  source: number;
  rate: number;
  sourceLength: number;
}

export const playingOf = (clip: Clip): Playing => ({
  playback: playbackOf(clip),
  source: clip.trimStart,
  rate: clip.rate,
  sourceLength: lengthOfSource(clip),
});

/** A piece of music at the place that the picture asks for. */
export interface Planned extends Playing {
  piece: Pick<Placed, "start" | "duration" | "offset">;
  /** Whether it has to go on from where the piece before it stops. */
  followsOn: boolean;
  /** How long it is now. The pieces before it leave it this much of the recording. */
  reserved: number;
}

/**
 * Changes one track's pieces of music, given in order, so that they play without a jump or a hole. Where a recording
 * runs out, the music that touches it starts earlier.
 */
export function mendMusic(planned: readonly Planned[]): void {
  const ends = planned.map(({ piece }) => endOf(piece));
  const touches = planned.map(({ piece }, index) => piece.start === ends[index - 1]);
  const isLinked = (index: number) =>
    touches[index] && planned[index]?.followsOn && planned[index].playback === planned[index - 1]?.playback;
  for (const [index, { piece, source, rate, sourceLength }] of planned.entries()) {
    const previous = planned[index - 1];
    const roomFrom = (offset: number) => Math.floor((sourceLength - source + 0.5) / rate) - offset;
    if (previous && touches[index]) piece.start = endOf(previous.piece);
    if (previous && isLinked(index)) {
      const reached = previous.source + (previous.piece.offset + previous.piece.duration) * rate;
      const offset = Math.round((reached - source) / rate);
      if (roomFrom(offset) > 0) piece.offset = offset;
    }
    let reserved = 0;
    for (let later = index + 1; isLinked(later); later++) reserved += planned[later]?.reserved ?? 0;
    const room = roomFrom(piece.offset);
    piece.duration = Math.min((ends[index] as number) - piece.start, room > reserved ? room - reserved : room);
  }
}

/** The pieces of music among those of a track. */
export function plannedMusic(
  pieces: readonly Placed[],
  songs: ReadonlyMap<Clip, Song>,
): (Planned & { piece: Placed })[] {
  const music = pieces.filter(({ clip }) => songs.has(clip));
  return music.map((piece, index) => ({
    ...playingOf(piece.clip),
    piece,
    followsOn: songs.get(piece.clip)?.first === songs.get(music[index - 1]?.clip as Clip)?.first,
    reserved: Math.min(piece.duration, piece.clip.duration),
  }));
}
