import { type Element, listTracks, type RawTrack } from "./core";
import type { SceneContent } from "./draft";
import { wholeTimes } from "./read";

const isTicks = (time: number) => Number.isSafeInteger(time) && time >= 0;

function findOverlap(track: RawTrack | undefined): Element | undefined {
  let end = 0;
  return track?.elements
    .toSorted((a, b) => a.startTime - b.startTime)
    .find((element) => {
      const { startTime, duration } = wholeTimes(element);
      const overlaps = startTime < end;
      end = startTime + duration;
      return overlaps;
    });
}

/** OpenCut saves whatever it is given, so this is the last stop for a malformed change. It blames only what is new. */
export function checkContent(before: SceneContent, after: SceneContent): void {
  const oldTracks = listTracks(before.tracks);
  const oldElements = new Set(oldTracks.flatMap((track) => track.elements));
  const ids = new Set<string>();

  for (const track of listTracks(after.tracks)) {
    for (const element of track.elements) {
      const { id, name, startTime, duration, trimStart, trimEnd } = element;
      if (ids.has(id)) throw new Error(`"${name}" would be on the timeline twice`);
      ids.add(id);
      if (oldElements.has(element)) continue;
      if (![startTime, duration, trimStart, trimEnd].every(isTicks) || duration === 0) {
        throw new Error(`"${name}" would have no length, start before zero or not be on whole ticks`);
      }
    }
    const overlap = findOverlap(track);
    if (overlap && !findOverlap(oldTracks.find(({ id }) => id === track.id))) {
      throw new Error(`"${overlap.name}" would overlap another clip`);
    }
  }

  if (after.bookmarks === before.bookmarks) return;
  if (!after.bookmarks.every(({ time, duration = 0 }) => isTicks(time) && isTicks(duration))) {
    throw new Error("a bookmark would be before zero or not on whole ticks");
  }
}
