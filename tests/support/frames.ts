import { frameTicks, timelineEnd } from "@/lib/timeline/cuts/frames";
import { sourceAt } from "@/lib/timeline/cuts/record";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";

/** What each track plays in each frame. Silent clips are left out on request: a sliver of one may be replaced. */
export function frames(timeline: TimelineSnapshot, { silent = true } = {}): string[] {
  const frame = frameTicks(timeline);
  const played = Array.from({ length: Math.ceil(timelineEnd(timeline) / frame) }, (): string[] => []);
  for (const track of timeline.tracks) {
    for (const clip of track.clips.filter(({ audible }) => audible || silent)) {
      for (let offset = 0; offset < clip.duration; offset += frame) {
        played[(clip.start + offset) / frame]?.push(
          `${track.id} ${clip.assetId} ${sourceAt(clip, offset)} ${clip.audible}`,
        );
      }
    }
  }
  return withoutEmptyEnd(played.map((all) => all.sort().join()));
}

export const withoutEmptyEnd = (played: string[]) => played.slice(0, played.findLastIndex(Boolean) + 1);
