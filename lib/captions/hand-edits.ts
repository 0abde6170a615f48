import type { TextClip } from "@/lib/timeline/plan";
import { toTicks } from "@/lib/timeline/snapshot";
import { anchorOf } from "./anchor";
import { type ExistingCaption, isHandMade, lookChanges } from "./existing";
import type { Layout } from "./layout";
import type { CaptionNote } from "./notes";

export interface Caption extends TextClip {
  note: { caption: CaptionNote };
}

/** A caption further than this from where its words put it has been left behind by an edit, not adjusted by hand. */
const MAX_NUDGE = toTicks(0.5);

/**
 * The clips of a caption that the user reworded, restyled, split or retimed, kept as they are and moved along with
 * their speech. Nothing when the user left it alone, or when its speech has changed and it has to be built again.
 */
export function keepHandEdits(caption: ExistingCaption, layout: Layout, frame: number): Caption[] | undefined {
  const { note, pieces, words, reworded, slipped } = caption;
  if (words.length !== note.words.length || words.some(({ text }, index) => text !== note.words[index])) return;
  const anchor = anchorOf(words);
  const speechMove = toTicks(anchor.start - note.anchor.start);
  if (Math.abs(toTicks(anchor.end - note.anchor.end) - speechMove) > frame) return;

  const last = pieces.at(-1) ?? pieces[0];
  const startMove = pieces[0].start - note.start;
  const edgeMoves = [startMove, last.start + last.duration - note.start - note.duration];
  const nudges = (move: number) => edgeMoves.map((edge) => Math.abs(edge - move));
  // Ends are adjusted more often than starts, so the start decides a tie.
  const distance = (move: number) => Math.min(...nudges(move).map((nudge, edge) => nudge + edge * frame));
  // The edit that moved its speech took the caption along, or it did not.
  const expected = distance(speechMove) <= distance(0) ? speechMove : 0;
  const followed = slipped || distance(expected) > MAX_NUDGE ? startMove : expected;
  const retimed = Math.max(...nudges(followed)) > frame * 0.75;
  if (!retimed && !isHandMade(caption)) return;

  const toFrames = (ticks: number) => Math.round(ticks / frame) * frame;
  const move = toFrames(speechMove - followed);
  const look = layout.lookOf(note.content);
  // Pieces that a split left alike are one caption again.
  return (reworded ? pieces : [{ ...pieces[0], duration: last.start + last.duration - pieces[0].start }]).map(
    ({ id, start, duration, text }) => ({
      ...(id && { id }),
      start: start + move,
      duration,
      content: text.content,
      look: { ...look, ...lookChanges(text.look, note.look) },
      note: { caption: { ...note, anchor, look, start: note.start + toFrames(speechMove) } },
    }),
  );
}
