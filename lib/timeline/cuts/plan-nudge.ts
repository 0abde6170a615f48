import type { Plan } from "../plan";
import type { TimelineTranscript } from "../projection";
import { frameTicks, timelineEnd } from "./frames";
import { locateRecords } from "./joins";
import { planExactCuts } from "./plan-cuts";
import { planRestore } from "./plan-restore";
import { type CutRecord, type Part, trimRecord } from "./record";

/** One edge of a cut, a frame earlier (-1) or later (1) in the recording. */
export interface Nudge {
  id: string;
  edge: "start" | "end";
  by: -1 | 1;
}

/** A record as the ticks at one edge that come back, and the rest, in the order in which they played. */
function divide(record: CutRecord, edge: Nudge["edge"], ticks: number, returningId: string): CutRecord[] {
  const left = record.duration - ticks;
  const [head, tail] = edge === "start" ? [ticks, 0] : [0, ticks];
  const returns = ({ offset, duration }: Part) => (edge === "start" ? offset + duration <= ticks : offset >= left);
  // A title or a song that went whole comes back whole, when all of it has room, and never as clips of one frame.
  const gone = new Set(record.parts.flatMap(({ clipId, shelf }) => (clipId && shelf ? clipId : [])));
  const staying = new Set(record.parts.flatMap((part) => (returns(part) ? [] : (part.clipId ?? []))));
  const isWhole = ({ clipId = "" }: Part) => gone.has(clipId);
  const whole = (isReturning: boolean, shift: number) =>
    record.parts
      .filter((part) => isWhole(part) && staying.has(part.clipId ?? "") !== isReturning)
      .map((part) => ({ ...part, offset: part.offset - shift }));

  const divisible = { ...record, parts: record.parts.filter((part) => !isWhole(part)) };
  const [rest] = trimRecord(divisible, head, tail) as [CutRecord];
  const [back] = trimRecord(divisible, tail && left, head && left) as [CutRecord];
  // Music's volume keys wait for the last of their part, so that none is lost or comes twice.
  const waiting = new Set(rest.parts.flatMap(({ volume }) => volume?.shelf ?? []));
  const withKeys = (part: Part): Part => (part.volume ? { ...part, shelfOffset: 0 } : part);
  const returning = back.parts.map((part) =>
    waiting.has(part.volume?.shelf ?? "") ? { ...part, volume: undefined } : withKeys(part),
  );
  const halves = [
    { ...back, id: returningId, marks: [], parts: [...returning, ...whole(true, tail && left)] },
    { ...rest, parts: [...rest.parts.map(withKeys), ...whole(false, head)] },
  ];
  return edge === "start" ? halves : halves.reverse();
}

/**
 * Makes a cut a frame longer or shorter at one edge. It keeps its id, unless its last frame comes back. Undefined when
 * the timeline has no frame left on that side.
 */
export function planNudge(transcript: TimelineTranscript, { id, edge, by }: Nudge): Plan | undefined {
  const { timeline } = transcript;
  const frame = frameTicks(timeline);
  const records = locateRecords(timeline);
  const record = records.find((record) => record.id === id);
  if (!record) return undefined;
  if ((edge === "start") === by < 0) {
    const start = Math.max(0, Math.min(record.time, record.time + by * frame));
    const end = Math.min(timelineEnd(timeline), Math.max(record.time, record.time + by * frame));
    return end > start ? planExactCuts(transcript, [{ start, end }], id) : undefined;
  }
  if (record.duration <= frame) return planRestore(transcript, [id]);
  const returningId = `${id} ${edge}`;
  const divided = records.flatMap((other) => (other === record ? divide(record, edge, frame, returningId) : other));
  return planRestore(transcript, [returningId], divided);
}
