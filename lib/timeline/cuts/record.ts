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
  /** Set for a split clip that can be heard: where its words are found. The project holds none of their text. */
  sound: z.object({ assetId: z.string(), source: ticks, rate: z.number(), gainDecibels: z.number() }).optional(),
  /** Set for music with keyframes: where the project keeps the volume keys that lay in the part. */
  volume: z.object({ shelf: z.string(), media: z.string() }).optional(),
  /** Set for music that went whole: what it played, and whether the clips beside it played on into and out of it. */
  music: z
    .object({
      playback: z.string(),
      source: ticks,
      rate: z.number(),
      sourceLength: ticks,
      followsOn: z.boolean(),
      leadsOn: z.boolean(),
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
  /** The ids of the music that started or ended right at the cut and lost nothing, unlike music added since. */
  beside: z.array(z.string()).default([]),
});

/** Format 1 had the text of the cut words, which is dropped, in place of each part's `sound`. */
const FORMAT = 2;
const noteSchema = z.object({ format: z.literal([1, FORMAT]), records: z.array(recordSchema) });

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
  const { format, records = [] } = (note === undefined ? undefined : noteSchema.safeParse(note).data) ?? {};
  return format === 1 ? records.map((record) => withSounds(record, timeline)) : records;
}

/** Works out what the parts of a record of format 1 played. */
function withSounds(record: CutRecord, timeline: TimelineSnapshot): CutRecord {
  function soundOf({ origin, clipId, trackId, offset }: Part): Part["sound"] {
    if (origin) {
      const [, assetId] = /^(?!audio:)(.*) \S+ true$/.exec(origin.playback) ?? [];
      return assetId ? { assetId, source: origin.source, rate: origin.rate, gainDecibels: 0 } : undefined;
    }
    // A part with keyframes has no origin, but it lay between the anchors.
    const anchor = [record.before, record.after].find((anchor) => anchor?.distance === 0);
    const clip = timeline.tracks
      .find(({ id }) => id === trackId)
      ?.clips.find(({ assetId, audible }) => audible && assetId === anchor?.media);
    if (clipId || !anchor || !clip) return undefined;
    const source =
      anchor.source + Math.round((anchor === record.before ? offset : offset - record.duration) * clip.rate);
    return { assetId: anchor.media, source, rate: clip.rate, gainDecibels: clip.gainDecibels };
  }
  return { ...record, parts: record.parts.map((part) => ({ ...part, sound: soundOf(part) })) };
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
  records.flatMap(({ parts }) => parts.flatMap(({ shelf, volume }) => [shelf ?? [], volume?.shelf ?? []].flat()));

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
    const later = <From extends { source: number; rate: number }>(from?: From) =>
      from && { ...from, source: from.source + Math.round(lost * from.rate) };
    const moved = { shelfOffset: (part.shelfOffset ?? 0) + lost, origin: later(part.origin), sound: later(part.sound) };
    return left > 0 ? [{ ...part, offset, duration: left, ...moved }] : [];
  });
  const marks = record.marks.map((offset) => Math.min(duration, Math.max(0, offset - head)));
  return duration > 0 ? [{ ...record, duration, parts, marks }] : [];
}
