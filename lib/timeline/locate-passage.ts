import { excerptOf, type SourceRange } from "@/lib/transcript/excerpt";
import type { TimeRange } from "@/lib/transcript/time-range";
import { sourceRangeOf, toTimelineTime } from "./clip-time";
import { spanOf, spokenIn } from "./cuts/spoken";
import type { TimelineTranscript } from "./projection";
import type { TimelineWord } from "./timeline-word";

/** Words that the user picked, by where they are said, so that they are found again after any edit. */
export interface Passage {
  excerpt: SourceRange[];
  /** Where it began on the timeline. It only decides between the copies of a repeated clip. */
  near: number;
}

export function passageOf(words: readonly TimelineWord[], { sources }: TimelineTranscript): Passage {
  const inOrder = words.toSorted((a, b) => a.start - b.start);
  return { excerpt: excerptOf(inOrder, sources), near: inOrder[0]?.start ?? 0 };
}

/** A clip's edge, in source seconds, is rounded to a tick. */
const ROUNDING = 1e-4;

/** Where the timeline plays what is left of a passage, in its own order: several spans if other words came between. */
export function locatePassage(transcript: TimelineTranscript, { excerpt, near }: Passage): TimeRange[] {
  const clips = transcript.tracks.flatMap(({ track }) => track.clips);
  const spans: TimeRange[] = [];
  for (const { assetId, start, end } of excerpt) {
    const uses = clips.flatMap((clip) => {
      const played = clip.assetId === assetId ? sourceRangeOf(clip) : undefined;
      return played && played.start < end && played.end > start ? { clip, played } : [];
    });
    for (let reached = start; reached < end; ) {
      const previous = spans.at(-1);
      const [next] = uses
        .filter(({ played }) => played.end > reached + ROUNDING)
        .map(({ clip, played }) => {
          const from = Math.max(reached, played.start);
          const until = Math.min(end, played.end);
          return { from, until, start: toTimelineTime(clip, from), end: toTimelineTime(clip, until) };
        })
        .sort((a, b) => a.from - b.from || distance(a, previous?.end ?? near) - distance(b, previous?.end ?? near));
      if (!next) break;
      reached = next.until;
      const words = spokenIn(transcript, next).filter((word) => word.assetId === assetId);
      if (words.length === 0) continue;
      const span = spanOf(words);
      const goesOn =
        previous &&
        span.start >= previous.start &&
        spokenIn(transcript, { start: previous.end, end: span.start }).length === 0;
      if (goesOn) previous.end = Math.max(previous.end, span.end);
      else spans.push(span);
    }
  }
  return spans;
}

const distance = ({ start }: TimeRange, time: number) => Math.abs(start - time);
