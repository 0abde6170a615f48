import { type Clip, type TextLook, toSeconds, toTicks } from "@/lib/timeline/snapshot";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { findAnchored, keyOf } from "./anchor";
import { type CaptionNote, type CaptionTrack, type Parked, readCaptionNote } from "./notes";

/** It has no id while it is parked. */
export type TextPiece = Pick<Clip, "start" | "duration" | "note"> & Required<Pick<Clip, "text">> & { id?: string };

/** A caption that we gave earlier, as the user and the timeline have left it. */
export interface ExistingCaption {
  note: CaptionNote;
  /** More than one after a split. */
  pieces: [TextPiece, ...TextPiece[]];
  /** What is left of its speech. */
  words: TimelineWord[];
  /** Whether its text is the user's own. */
  reworded: boolean;
  /** Whether it and a neighbour are out of step by the same amount: the mark of a ripple, not of the user's timing. */
  slipped: boolean;
}

export interface ExistingTrack {
  captions: ExistingCaption[];
  /** The words of each caption that the user deleted. */
  deleted: TimelineWord[][];
  /** Text that the user put on our track. */
  others: TextPiece[];
}

/** Pieces of a split caption lie closer than this. A copy that was pasted elsewhere is the user's own text. */
const PIECE_GAP = toTicks(0.5);

/** In seconds. Less than this, across many captions, is someone's taste in timing. */
const MIN_SLIP = 0.15;
const SAME_SLIP = 0.05;

export function readExisting({ track, note }: CaptionTrack, words: readonly TimelineWord[]): ExistingTrack {
  const others: TextPiece[] = [];
  const found = new Map<string, Pick<ExistingCaption, "note" | "pieces">>();
  const shown = track.clips.filter((clip): clip is Clip & TextPiece => clip.text !== undefined);
  const clips: TextPiece[] = [...shown, ...(note.parked ?? [])];
  for (const clip of clips) {
    const given = readCaptionNote(clip);
    const earlier = given && found.get(keyOf(given.anchor));
    const last = earlier?.pieces.at(-1);
    if (!given) others.push(clip);
    else if (!earlier || !last) found.set(keyOf(given.anchor), { note: given, pieces: [clip] });
    else if (clip.start - last.start - last.duration < PIECE_GAP) earlier.pieces.push(clip);
    else if (Math.abs(clip.start - given.start) >= Math.abs(earlier.pieces[0].start - given.start)) others.push(clip);
    else others.push(...earlier.pieces.splice(0, Infinity, clip));
  }

  const present = [...found.values()];
  const absent = note.anchors.filter((anchor) => !found.has(keyOf(anchor)));
  const anchors = [...present.map(({ note }) => note.anchor), ...absent];
  const anchored = findAnchored(anchors, words);
  const moves = anchors.map(
    ({ start }, index) => Math.min(...(anchored[index] ?? []).map((word) => word.start)) - start,
  );
  // When a whole passage was moved and none of its captions is left, they were deleted for being out of step.
  const movesOfPresent = [0, ...moves.slice(0, present.length)];
  const isDeleted = (index: number) => movesOfPresent.some((move) => Math.abs(move - (moves[index] ?? 0)) < 0.25);
  const slips = present.map(({ note, pieces }, index) => toSeconds(pieces[0].start - note.start) - (moves[index] ?? 0));
  const isSlipped = (slip: number, index: number) =>
    Math.abs(slip) > MIN_SLIP &&
    [slips[index - 1], slips[index + 1]].some((other = 0) => Math.abs(other - slip) < SAME_SLIP);

  return {
    others,
    deleted: anchored.filter((_, index) => index >= present.length && isDeleted(index)),
    captions: present.map(({ note, pieces }, index) => ({
      note,
      pieces,
      words: anchored[index] ?? [],
      slipped: isSlipped(slips[index] ?? 0, index),
      reworded: note.wording !== undefined || pieces.some(({ text }) => text.content !== note.content),
    })),
  };
}

/** The text of all its pieces, without the repeats that a split leaves. */
export function contentOf({ pieces }: ExistingCaption): string {
  return [...new Set(pieces.map(({ text }) => text.content))].join("\n");
}

const BOX_FIELDS = ["color", "paddingX", "paddingY", "cornerRadius"] as const;

/** The parts of `look` that differ from `given`. */
export function lookChanges(look: TextLook, given: TextLook): Partial<TextLook> {
  const differs = (key: keyof TextLook) =>
    key === "box" ? BOX_FIELDS.some((field) => look.box?.[field] !== given.box?.[field]) : look[key] !== given[key];
  const keys = (Object.keys(given) as (keyof TextLook)[]).filter(differs);
  return Object.fromEntries(keys.map((key) => [key, look[key]]));
}

export const sameLook = (a: TextLook, b: TextLook): boolean => Object.keys(lookChanges(a, b)).length === 0;

/** What to keep of the user's changes to captions whose speech is not heard now, for when it is back. */
export function park(captions: readonly ExistingCaption[]): Parked[] {
  return captions
    .filter((caption) => caption.words.length === 0 && isHandMade(caption))
    .flatMap(({ note, pieces }) =>
      pieces.map(({ start, duration, text }) => ({ start, duration, text, note: { caption: note } })),
    );
}

/** Whether the user changed its text or its look. */
export function isHandMade({ reworded, pieces, note }: ExistingCaption): boolean {
  return reworded || pieces.some(({ text }) => !sameLook(text.look, note.look));
}
