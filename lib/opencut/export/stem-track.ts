import type { Element, RawTrack } from "../page/core";
import { type Shape, withSettings } from "../page/shapes";
import type { Stem } from "./stems";

export const MIX_NAME = "Mixed sound";

/** A track that plays one stem. `source` holds the element's fields that say where the sound comes from. */
export function stemTrack(
  { startTime, duration, retime }: Stem,
  shape: Shape,
  source: Partial<Element>,
  decibels = 0,
): RawTrack {
  const clip = {
    id: crypto.randomUUID(),
    type: "audio",
    name: MIX_NAME,
    startTime,
    duration,
    trimStart: 0,
    trimEnd: 0,
  };
  const element = withSettings({ ...clip, ...(retime && { retime }), ...source }, shape, {
    volume: decibels,
    muted: false,
  });
  return { id: crypto.randomUUID(), type: "audio", name: MIX_NAME, muted: false, elements: [element] };
}
