import type { Piece } from "@/lib/timeline/plan";
import { type Element, rateOf } from "./core";
import type { Channel } from "./curve";
import { sliceAnimations } from "./keyframes";
import { followVolume } from "./music-volume";
import { wholeTimes } from "./read";

/** Rounding at a changed speed can leave a piece that uncovers all of its source this many ticks over. */
const ROUNDING = 10;

/** One piece of a clip, with the trims and keyframes that OpenCut's own split would give it. */
export function cutPiece(
  original: Element,
  piece: Piece,
  id: string,
  shelved: (key: string) => Element | undefined = () => undefined,
): Element {
  const { offset, duration, start, note, volumeFrom } = piece;
  if (!Number.isInteger(offset)) throw new Error(`a piece of "${original.name}" is not on whole ticks`);
  const element = { ...original, ...wholeTimes(original) };
  const volume = volumeFrom && ((channel: Channel) => followVolume(element, channel, piece, shelved));
  const toSource = (ticks: number) => Math.round(ticks * rateOf(element));
  const trimStart = element.trimStart + toSource(offset);
  const trimEnd = element.trimEnd + toSource(element.duration - offset) - toSource(duration);
  const isRecording = element.type === "video" || element.type === "audio";
  if (isRecording && Math.min(trimStart, trimEnd) < -ROUNDING) {
    throw new Error(`a piece of "${element.name}" reaches outside its recording`);
  }
  return {
    ...element,
    id,
    startTime: start,
    duration,
    trimStart: Math.max(0, trimStart),
    trimEnd: Math.max(0, trimEnd),
    ...(element.animations && { animations: sliceAnimations(element, offset, duration, volume) }),
    ...(note && { scribe: note }),
  };
}
