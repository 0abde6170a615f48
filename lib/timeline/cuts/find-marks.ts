import type { SourceRange } from "@/lib/transcript/excerpt";
import { totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { TimelineTranscript } from "../projection";
import { toSeconds } from "../snapshot";
import type { Token } from "../tokens";
import { findFillers } from "./find-fillers";
import { findPauses, naturalLength } from "./find-pauses";
import { findRetakes } from "./find-retakes";
import { toFrameRanges } from "./frames";
import { widenOverSlivers } from "./slivers";
import { overlapping, spokenIn } from "./spoken";
import type { Suggestion } from "./suggestion";
import { findWordless } from "./wordless";

export const MARK_KINDS = ["filler", "pause", "retake"] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

/** Something that Clean up offers to take out, as the text shows it. */
export interface Mark extends Pick<Suggestion, "ticked" | "remark"> {
  kind: MarkKind;
  /** In order of start. */
  tokens: [Token, ...Token[]];
  /** What would be cut. A pause with a click in it has several. */
  ranges: TimeRange[];
}

/** Fillers, pauses of `longerThan` seconds or more, and retakes, in order of start. One may lie within a retake. */
export function findMarks(transcript: TimelineTranscript, longerThan: number): Mark[] {
  const wordless = findWordless(transcript);
  const found: [MarkKind, Suggestion[]][] = [
    ["retake", findRetakes(transcript)],
    ["filler", findFillers(transcript)],
    ["pause", findPauses(transcript, { longerThan, shortenTo: naturalLength(longerThan) })],
  ];
  const marks: Mark[] = [];
  for (const [kind, suggestions] of found) {
    for (const { start, end, ticked, remark } of suggestions) {
      const range = { start, end };
      const words = kind === "pause" ? [] : spokenIn(transcript, range);
      const between = overlapping(wordless, range).filter((token) => {
        if (kind === "pause") return token.kind === "pause";
        if (words.length === 0) return token.kind === "sound";
        return Math.min(end, token.end) - Math.max(start, token.start) > (token.end - token.start) * 0.6;
      });
      const [first, ...others] = [...words, ...between].sort((a, b) => a.start - b.start);
      const last = marks.at(-1);
      // What the text cannot show is not cut.
      if (!first) continue;
      if (last?.kind === kind && last.tokens[0] === first) {
        last.ranges.push(range);
        if (!ticked) Object.assign(last, { ticked, remark });
      } else marks.push({ kind, tokens: [first, ...others], ranges: [range], ticked, remark });
    }
  }
  return marks.sort((a, b) => a.tokens[0].start - b.tokens[0].start);
}

/** The user's own choice for a mark, by where its first token is in the recording, so that it outlasts edits. */
export interface Tick extends SourceRange {
  kind: MarkKind;
  ticked: boolean;
}

export function tickOf({ kind, tokens: [first] }: Mark, ticked: boolean): Tick {
  return { kind, assetId: first.assetId, start: first.sourceStart, end: first.sourceEnd, ticked };
}

export function isTickFor({ kind, tokens: [first] }: Mark, tick: Tick): boolean {
  const overlaps = tick.start === first.sourceStart || (tick.start < first.sourceEnd && tick.end > first.sourceStart);
  return overlaps && tick.kind === kind && tick.assetId === first.assetId;
}

/** By how many seconds cutting these marks shortens the video. */
export function secondsSaved(transcript: TimelineTranscript, marks: readonly Mark[]): number {
  const ranges = marks.flatMap(({ ranges }) => ranges);
  return toSeconds(totalLength(widenOverSlivers(transcript, toFrameRanges(ranges, transcript.timeline))));
}
