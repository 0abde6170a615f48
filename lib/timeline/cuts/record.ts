import { z } from "zod";
import type { Operation } from "../plan";
import { mediaOf } from "../recordings";
import type { Clip, TimelineSnapshot } from "../snapshot";

const ticks = z.int();

/** What one cut took from one clip. `offset` counts from the start of the stretch that was cut. */
const partSchema = z.object({
  trackId: z.string(),
  offset: ticks,
  duration: ticks.positive(),
  /** The key under which the project keeps OpenCut's own element. Absent when a clip was only made shorter. */
  shelf: z.string().optional(),
  /** Where the part starts in that element. */
  shelfOffset: ticks.optional(),
  /** Set for a clip that stays in one piece. */
  clipId: z.string().optional(),
  /** Set for a clip that is split: what a neighbour must match to grow over the part, which leaves no extra join. */
  origin: z
    .object({
      playback: z.string(),
      style: z.string(),
      source: ticks,
      rate: z.number(),
      opensClip: z.boolean(),
      closesClip: z.boolean(),
    })
    .optional(),
});

/** The nearest clip edge on one side of a join, as a place in its media, which no move of the clip changes. */
const anchorSchema = z.object({ media: z.string(), source: ticks, distance: ticks });

const recordSchema = z.object({
  id: z.string(),
  /** Where the join was when the record was last written. It only decides between equal matches of the anchors. */
  time: ticks,
  duration: ticks.positive(),
  before: anchorSchema.optional(),
  after: anchorSchema.optional(),
  parts: z.array(partSchema),
  /** Where the bookmarks were that now wait at the join, in order. */
  marks: z.array(ticks),
  words: z.array(z.object({ offset: ticks, text: z.string(), spaceBefore: z.boolean() })),
});

const FORMAT = 1;
const noteSchema = z.object({ format: z.literal(FORMAT), records: z.array(recordSchema) });

export type Part = z.infer<typeof partSchema>;
export type Anchor = z.infer<typeof anchorSchema>;

/** All that is missing at one join. Cuts that touch share a record. */
export type CutRecord = z.infer<typeof recordSchema>;

/** Equal for clips that can carry on from one another. */
export const playbackOf = (clip: Clip): string => `${mediaOf(clip)} ${clip.rate} ${clip.audible}`;

/** The source tick that lies `offset` timeline ticks into a clip. */
export const sourceAt = (clip: Clip, offset: number): number => clip.trimStart + Math.round(offset * clip.rate);

/** A change of speed rounds source times by a tick or so at every split. */
export const SOURCE_TOLERANCE = 12;

/** The records live on the main track, which OpenCut never drops, so they follow undo, redo and reload. */
const mainTrackOf = (timeline: TimelineSnapshot) => timeline.tracks.find((track) => track.isMain);

export function readRecords(timeline: TimelineSnapshot): CutRecord[] {
  const note = mainTrackOf(timeline)?.note?.cuts;
  return note === undefined ? [] : (noteSchema.safeParse(note).data?.records ?? []);
}

export function writeRecords(timeline: TimelineSnapshot, records: CutRecord[]): Operation[] {
  const main = mainTrackOf(timeline);
  if (!main) return [];
  if (z.object({ format: z.number().gt(FORMAT) }).safeParse(main.note?.cuts).success) {
    throw new Error("This scene was cut by a newer version of Scribe. Update the extension to go on cutting it.");
  }
  return [{ type: "setTrackNote", trackId: main.id, note: { ...main.note, cuts: { format: FORMAT, records } } }];
}

export const shelvesOf = (records: readonly CutRecord[]): string[] =>
  records.flatMap(({ parts }) => parts.flatMap(({ shelf }) => shelf ?? []));

/** Empties the shelves of the records that were there, except those that something still needs. */
export function discardShelves(timeline: TimelineSnapshot, needed: readonly string[]): Operation[] {
  const keep = new Set(needed);
  return shelvesOf(readRecords(timeline))
    .filter((key) => !keep.has(key))
    .map((key) => ({ type: "unshelve", key, pieces: [] }));
}

/** A record without the first `head` and the last `tail` ticks of what it holds. Nothing when that is all of it. */
export function trimRecord(record: CutRecord, head: number, tail: number): CutRecord[] {
  if (head === 0 && tail === 0) return [record];
  const duration = record.duration - head - tail;
  const parts = record.parts.flatMap((part): Part[] => {
    const lost = Math.max(0, head - part.offset);
    const offset = part.offset + lost - head;
    const left = Math.min(part.duration - lost, duration - offset);
    const origin = part.origin && { ...part.origin, source: part.origin.source + Math.round(lost * part.origin.rate) };
    return left > 0 ? [{ ...part, offset, duration: left, shelfOffset: (part.shelfOffset ?? 0) + lost, origin }] : [];
  });
  const words = record.words
    .map((word) => ({ ...word, offset: word.offset - head }))
    .filter(({ offset }) => offset >= 0 && offset < duration);
  const marks = record.marks.map((offset) => Math.min(duration, Math.max(0, offset - head)));
  return duration > 0 ? [{ ...record, duration, parts, words, marks }] : [];
}
