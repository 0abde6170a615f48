import { firstIndex } from "@/lib/transcript/ranges";
import type { TimelineTranscript } from "../projection";
import { mediaOf } from "../recordings";
import type { Clip } from "../snapshot";
import { waitingBookmarks } from "./bookmarks";
import { endOf, type TickRange } from "./frames";
import { locateRecords } from "./joins";
import { type Move, type Placed, piecesIn, stretchOf } from "./layout";
import { isMusic, playingOf, type Song } from "./music";
import { type CutRecord, type Part, playbackOf, sourceAt } from "./record";

/** A stretch that leaves the timeline. `to` is its place in the record that it goes into. */
interface Removal extends Move {
  record: CutRecord;
}

const randomKey = () => crypto.randomUUID().slice(-12);

/** Starts a record for each cut. It takes in the earlier records that the cut touches, each at its place. */
export function openRecords(
  transcript: TimelineTranscript,
  cuts: readonly TickRange[],
  kept: readonly Move[],
  keptId?: string,
) {
  const earlier = locateRecords(transcript.timeline);
  const waiting = new Map(earlier.flatMap((record) => waitingBookmarks(transcript.timeline, record)));
  const bookmarks = transcript.timeline.bookmarks
    .filter((bookmark) => !waiting.has(bookmark))
    .sort((a, b) => a.time - b.time);
  const music = transcript.timeline.tracks.flatMap(({ clips }) => clips.filter((clip) => isMusic(clip, transcript)));
  const swallowed = new Set<CutRecord>();
  const removals: Removal[] = [];
  const records = cuts.map((cut, index) => {
    const record: CutRecord = {
      id: randomKey(),
      time: (kept[index + 1] as Move).to,
      duration: 0,
      parts: [],
      marks: [],
      beside: music.filter((clip) => clip.start === cut.end || endOf(clip) === cut.start).map(({ id }) => id),
    };
    const append = ({ duration, parts, marks }: Pick<CutRecord, "duration" | "parts" | "marks">) => {
      for (const part of parts) record.parts.push({ ...part, offset: record.duration + part.offset });
      for (const offset of marks) record.marks.push(record.duration + offset);
      record.duration += duration;
    };
    const touched = earlier.slice(
      firstIndex(earlier, ({ time }) => time >= cut.start),
      firstIndex(earlier, ({ time }) => time > cut.end),
    );
    let start = cut.start;
    for (const inner of [...touched, undefined]) {
      const end = inner?.time ?? cut.end;
      removals.push({ start, end, to: record.duration, record });
      const marks = bookmarks.filter(({ time }) => time >= start && time < end).map(({ time }) => time - start);
      append({ duration: end - start, parts: [], marks });
      if (inner) {
        append(inner);
        record.beside = [...new Set([...record.beside, ...inner.beside])];
        if (inner.id === keptId) record.id = keptId;
        swallowed.add(inner);
      }
      start = end;
    }
    return record;
  });
  for (const record of earlier) {
    if (swallowed.has(record)) continue;
    const move = kept[firstIndex(kept, ({ end }) => end >= record.time)] as Move;
    records.push({ ...record, time: move.to + record.time - move.start });
  }
  return { records: records.sort((a, b) => a.time - b.time), removals };
}

function originOf({ clip, offset, duration }: Placed): Part["origin"] {
  // Keyframes cannot be grown back, so a part that has some always returns as a clip of its own.
  if (clip.animated) return undefined;
  return {
    playback: playbackOf(clip),
    style: clip.style,
    source: sourceAt(clip, offset),
    rate: clip.rate,
    opensClip: offset === 0,
    closesClip: offset + duration === clip.duration,
  };
}

function soundOf({ clip, offset }: Placed): Part["sound"] {
  const { assetId, audible, rate, gainDecibels } = clip;
  return assetId && audible ? { assetId, source: sourceAt(clip, offset), rate, gainDecibels } : undefined;
}

/** Writes what a clip loses into the records, and returns the pieces that the project keeps on its shelf for them. */
export function recordLosses(
  clip: Clip,
  trackId: string,
  removals: readonly Removal[],
  fate: "split" | "shortened" | "gone",
  song?: Song,
): Placed[] {
  return piecesIn(clip, removals).flatMap((piece, index): Placed[] => {
    const shelf = fate === "split" || (fate === "gone" && index === 0) ? randomKey() : undefined;
    const identity = fate === "split" ? { origin: originOf(piece), sound: soundOf(piece) } : { clipId: clip.id };
    const music = shelf && song ? { ...playingOf(clip), followsOn: song.followsOn, leadsOn: song.leadsOn } : undefined;
    const volume = song && clip.animated ? { shelf: randomKey(), media: mediaOf(clip) } : undefined;
    piece.move.record.parts.push({
      trackId,
      offset: piece.start,
      duration: piece.duration,
      shelf,
      ...identity,
      music,
      volume,
    });
    const kept = fate === "split" ? piece : { clip, offset: 0, duration: clip.duration, start: 0 };
    return [
      ...(shelf ? [{ ...kept, shelf }] : []),
      ...(volume ? [{ ...piece, shelf: volume.shelf, volumeFrom: [stretchOf(piece)] }] : []),
    ];
  });
}
