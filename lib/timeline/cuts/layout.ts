import { firstIndex } from "@/lib/transcript/ranges";
import type { Operation, Piece, Plan, VolumeStretch } from "../plan";
import type { TimelineTranscript } from "../projection";
import type { Clip, TimelineSnapshot } from "../snapshot";
import { endOf, type TickRange } from "./frames";

/** A stretch of the timeline as it is, and the tick at which it will start. */
export interface Move extends TickRange {
  to: number;
}

/** A piece together with the clip that it is taken from. */
export interface Placed extends Piece {
  clip: Clip;
}

/** The pieces of each clip of a track, by track id and in order of start. */
export type Layout = Map<string, Placed[]>;

/**
 * Whether a clip stays in one piece and only changes its length. Music is shortened at its end, and a title or a
 * picture without keyframes looks the same at every moment, so splitting it would only litter the timeline.
 */
export function staysWhole(clip: Clip, { clipKinds }: TimelineTranscript): boolean {
  if (clip.kind !== "video" && clip.kind !== "audio") return !clip.animated;
  return clipKinds.get(clip.id) === "music" && (clip.kind === "audio" || clip.audible);
}

/** The pieces of a clip that lie in the given moves, which are in order and do not overlap. */
export function piecesIn<M extends Move>(clip: Clip, moves: readonly M[]): (Placed & { move: M })[] {
  const first = firstIndex(moves, (move) => move.end > clip.start);
  const last = firstIndex(moves, (move) => move.start >= endOf(clip));
  return moves.slice(first, last).flatMap((move) => {
    const start = Math.max(move.start, clip.start);
    const duration = Math.min(move.end, endOf(clip)) - start;
    return duration > 0
      ? [{ clip, move, offset: start - clip.start, duration, start: move.to + start - move.start }]
      : [];
  });
}

/** One piece, from the clip's start, that covers the same stretch as these. */
export function asOnePiece(pieces: readonly Placed[]): Placed[] {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return [];
  const { clip, start } = first;
  return [
    {
      clip,
      offset: 0,
      start,
      duration: endOf(last) - start,
      ...(clip.animated && { volumeFrom: pieces.map(stretchOf) }),
    },
  ];
}

export const stretchOf = ({ offset, duration, start }: Piece): VolumeStretch => ({ offset, duration, start });

/** Slices each clip into its pieces in the layout, and leaves alone those that would stay as they are. */
export function sliceOperations(timeline: TimelineSnapshot, placed: Iterable<Placed>): Operation[] {
  const byClip = new Map(timeline.tracks.flatMap(({ clips }) => clips.map((clip) => [clip, [] as Piece[]])));
  for (const { clip, offset, duration, start, shelf, volumeFrom } of placed) {
    byClip.get(clip)?.push({ offset, duration, start, ...(shelf && { shelf }), ...(volumeFrom && { volumeFrom }) });
  }
  const isUnchanged = (clip: Clip, [piece, ...others]: Piece[]) =>
    others.length === 0 &&
    !piece?.shelf &&
    (piece?.volumeFrom ?? []).every(({ shelf, start, offset }) => !shelf && start - offset === clip.start) &&
    (piece?.volumeFrom?.length ?? 0) <= 1 &&
    piece?.offset === 0 &&
    piece.start === clip.start &&
    piece.duration === clip.duration;
  return [...byClip]
    .filter(([clip, pieces]) => !isUnchanged(clip, pieces))
    .map(([clip, pieces]) => ({ type: "slice", clipId: clip.id, pieces }));
}

export function planFor({ projectId, sceneId, revision }: TimelineSnapshot, operations: Operation[]): Plan {
  return { projectId, sceneId, revision, operations };
}
