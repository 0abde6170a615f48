import { z } from "zod";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { firstIndex } from "@/lib/transcript/ranges";

/** Which speech a caption was made for, in terms that outlive edits, corrections and a new transcription. */
export const anchorSchema = z.object({
  /** Where the timeline played it then, in seconds. */
  start: z.number(),
  end: z.number(),
  /** In seconds of the asset. */
  sources: z.array(z.object({ assetId: z.string(), clipId: z.string(), start: z.number(), end: z.number() })),
});

export type Anchor = z.infer<typeof anchorSchema>;

/** Equal for the pieces and copies of one caption. */
export const keyOf = ({ start, sources }: Anchor): string => `${start} ${sources[0]?.clipId} ${sources[0]?.start}`;

const middle = (word: TimelineWord) => (word.sourceStart + word.sourceEnd) / 2;
const toMilliseconds = (seconds: number) => Math.round(seconds * 1000) / 1000;

export function anchorOf(words: readonly TimelineWord[]): Anchor {
  // One for each run of words from a clip, so that they are found again in this order.
  const sources: Anchor["sources"] = [];
  for (const word of words) {
    const { assetId, clipId } = word;
    const start = (sources.at(-1)?.clipId === clipId ? sources.pop()?.start : undefined) ?? word.sourceStart;
    // Past the middle even of a word with no length.
    sources.push({ assetId, clipId, start, end: Math.max(word.sourceEnd, middle(word) + 1e-6) });
  }
  return {
    start: toMilliseconds(Math.min(...words.map((word) => word.start))),
    end: toMilliseconds(Math.max(...words.map((word) => word.end))),
    sources,
  };
}

/**
 * The words that each anchor's speech has now, with no word given twice. Where the timeline repeats that speech, an
 * anchor takes it from the clip that it had, or else from the nearest one.
 */
export function findAnchored(anchors: readonly Anchor[], words: readonly TimelineWord[]): TimelineWord[][] {
  const byAsset = new Map<string, TimelineWord[]>();
  for (const word of words) if (!byAsset.get(word.assetId)?.push(word)) byAsset.set(word.assetId, [word]);
  for (const list of byAsset.values()) list.sort((a, b) => middle(a) - middle(b));

  const taken = new Set<TimelineWord>();
  const searches = anchors.map((anchor) =>
    anchor.sources.map(({ assetId, clipId, start, end }) => {
      const list = byAsset.get(assetId) ?? [];
      const from = (time: number) => firstIndex(list, (word) => middle(word) >= time);
      const candidates = list.slice(from(start), from(end));
      const found = candidates.filter((word) => word.clipId === clipId && !taken.has(word));
      for (const word of found) taken.add(word);
      return { candidates, found, near: anchor.start };
    }),
  );
  return searches.map((sources) =>
    sources.flatMap(({ candidates, found, near }) => {
      const free = candidates.filter((word) => !taken.has(word));
      for (const word of free.sort((a, b) => Math.abs(a.start - near) - Math.abs(b.start - near))) {
        if (found.some((other) => other.clipId !== word.clipId && other.sourceStart === word.sourceStart)) continue;
        found.push(word);
        taken.add(word);
      }
      return found.sort((a, b) => middle(a) - middle(b));
    }),
  );
}
