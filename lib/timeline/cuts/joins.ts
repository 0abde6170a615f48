import { firstIndex } from "@/lib/transcript/ranges";
import type { TimelineTranscript } from "../projection";
import { mediaOf } from "../recordings";
import { type Clip, type TimelineSnapshot, toSeconds, toTicks } from "../snapshot";
import { endOf } from "./frames";
import { type Layout, staysWhole } from "./layout";
import { type Anchor, type CutRecord, readRecords, SOURCE_TOLERANCE, sourceAt, trimRecord } from "./record";
import { type StruckWord, struckWords } from "./struck";

/** Something that was cut and can be restored. */
export interface Cut {
  id: string;
  /** Where it is missing, in timeline seconds. */
  time: number;
  duration: number;
  /** As the transcript has them now. Empty for a pause, and when there is no transcript. */
  words: StruckWord[];
}

/** The start or the end of a clip. */
interface Edge {
  media: string;
  source: number;
  time: number;
}

/** How far both clips of a join may have been trimmed by hand for it still to be the same join. */
const TRIM_TOLERANCE = toTicks(1);

const edgeOf = (clip: Clip, offset: number, time: number): Edge => ({
  media: mediaOf(clip),
  source: sourceAt(clip, offset),
  time,
});

/** Gives each record, whose `time` is its place in the layout, the anchors by which it is found again. */
export function anchorRecords(
  records: readonly CutRecord[],
  layout: Layout,
  transcript: TimelineTranscript,
): CutRecord[] {
  const speaks = (id: string) => transcript.tracks.some(({ track, words }) => track.id === id && words.length > 0);
  // Cut words belong with the speech around them, wherever that is moved.
  const tracks = transcript.timeline.tracks
    .toSorted((a, b) => Number(speaks(b.id)) - Number(speaks(a.id)))
    .map((track) => (layout.get(track.id) ?? []).filter(({ clip }) => !staysWhole(clip, transcript)));
  return records.map((record) => {
    let before: Anchor | undefined;
    let after: Anchor | undefined;
    for (const pieces of tracks) {
      const left = pieces[firstIndex(pieces, (piece) => endOf(piece) > record.time) - 1];
      const right = pieces[firstIndex(pieces, (piece) => piece.start >= record.time)];
      if (left && (!before || record.time - endOf(left) < before.distance)) {
        const source = sourceAt(left.clip, left.offset + left.duration);
        before = { media: mediaOf(left.clip), source, distance: record.time - endOf(left) };
      }
      if (right && (!after || right.start - record.time < after.distance)) {
        const source = sourceAt(right.clip, right.offset);
        after = { media: mediaOf(right.clip), source, distance: right.start - record.time };
      }
    }
    return { ...record, before, after };
  });
}

function edgesNear(edges: readonly Edge[], anchor: Anchor | undefined, below: number, above = below): Edge[] {
  if (!anchor) return [];
  return edges
    .slice(
      firstIndex(edges, ({ source }) => source >= anchor.source - below),
      firstIndex(edges, ({ source }) => source > anchor.source + above),
    )
    .filter(({ media }) => media === anchor.media);
}

function findJoin(record: CutRecord, ends: readonly Edge[], starts: readonly Edge[]): number | undefined {
  const { before, after } = record;
  if (!before && !after) return record.time;
  const sides = (tolerance: number) => {
    const left = edgesNear(ends, before, tolerance).map(({ time }) => time + (before?.distance ?? 0));
    const right = edgesNear(starts, after, tolerance).map(({ time }) => time - (after?.distance ?? 0));
    return { left, right, both: left.filter((time) => right.includes(time)) };
  };
  const { left, right, both } = sides(SOURCE_TOLERANCE);
  const places = [both, left, right].find(({ length }) => length > 0) ?? sides(TRIM_TOLERANCE).both;
  const [nearest] = places.sort((a, b) => Math.abs(a - record.time) - Math.abs(b - record.time));
  return nearest === undefined ? undefined : Math.max(0, nearest);
}

/** Leaves out what the user has brought back by dragging a clip's edge over it. */
function withoutUncovered(record: CutRecord, ends: readonly Edge[], starts: readonly Edge[]): CutRecord[] {
  const uncovered = (edges: readonly Edge[], anchor: Anchor | undefined, direction: 1 | -1) => {
    const rate = record.parts.find(({ origin }) => origin?.playback.startsWith(`${anchor?.media} `))?.origin?.rate;
    if (anchor?.distance !== 0 || !rate) return 0;
    const reach = record.duration * rate + TRIM_TOLERANCE;
    const [below, above] = direction > 0 ? [SOURCE_TOLERANCE, reach] : [reach, SOURCE_TOLERANCE];
    const amounts = edgesNear(edges, anchor, below, above)
      .filter(({ time }) => time === record.time)
      .map(({ source }) => (source - anchor.source) * direction);
    const amount = Math.min(...amounts);
    return amounts.length > 0 && amount > SOURCE_TOLERANCE ? Math.round(amount / rate) : 0;
  };
  return trimRecord(record, uncovered(ends, record.before, 1), uncovered(starts, record.after, -1));
}

const located = new WeakMap<TimelineSnapshot, CutRecord[]>();

/** The records whose join is still on the timeline, in order, with `time` at where it is now. */
export function locateRecords(timeline: TimelineSnapshot): CutRecord[] {
  let records = located.get(timeline);
  if (!records) {
    const clips = timeline.tracks.flatMap((track) => track.clips);
    const bySource = (a: Edge, b: Edge) => a.source - b.source;
    const ends = clips.map((clip) => edgeOf(clip, clip.duration, endOf(clip))).sort(bySource);
    const starts = clips.map((clip) => edgeOf(clip, 0, clip.start)).sort(bySource);
    records = readRecords(timeline)
      .flatMap((record) => {
        const time = findJoin(record, ends, starts);
        return time === undefined ? [] : withoutUncovered({ ...record, time }, ends, starts);
      })
      .sort((a, b) => a.time - b.time);
    located.set(timeline, records);
  }
  return records;
}

/** What can be restored, in order of time. */
export function listCuts(transcript: TimelineTranscript): Cut[] {
  const records = locateRecords(transcript.timeline);
  const words = struckWords(transcript, records);
  return records.map(({ id, time, duration }, index) => ({
    id,
    time: toSeconds(time),
    duration: toSeconds(duration),
    words: words[index] ?? [],
  }));
}
