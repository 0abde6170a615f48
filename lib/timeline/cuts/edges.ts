import { ENVELOPE_RATE, toDecibels } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";
import { trackLoudness } from "../loudness";
import type { TimelineTranscript } from "../projection";
import { toSeconds, toTicks } from "../snapshot";
import type { TimelineWord } from "../timeline-word";
import { frameTicks, snapToFrame } from "./frames";
import { guessedEdges } from "./guesses";
import { spanOf, spokenIn, wordsAround } from "./spoken";

/** The most of a pause that goes with the words beside it. The rest may show something. */
const MARGIN_SECONDS = 0.3;

/** How far from its place an edge may move to find quiet. */
const SEARCH_SECONDS = 0.15;

/** How far inside a word the quiet may lie, given that word times are estimates. Never more than a third of it. */
const TIMING_ERROR_SECONDS = 0.1;

/** How much quieter a place must be to be worth a second of distance. */
const DECIBELS_PER_SECOND = 60;

/** A sound begins where the level stays this far above the quiet before it for this many 10 ms. A consonant's burst is shorter. */
const ONSET = { decibels: 5, frames: 6 };

const slackIn = (word?: TimelineWord) => (word ? Math.min(TIMING_ERROR_SECONDS, (word.end - word.start) / 3) : 0);

/** The level of the loudest speaking track, every 10 ms. */
function speechLoudness({ tracks, sources }: TimelineTranscript, range: TimeRange): number[] {
  const [first = [], ...others] = tracks.map(({ track }) => trackLoudness(track, sources, range));
  return first.map((level, index) => Math.max(level, ...others.map((levels) => levels[index] ?? level)));
}

/** Where the next sound begins, going from a word's edge towards a time before or after it. */
function findOnset(transcript: TimelineTranscript, edge: number, towards: number): number | undefined {
  const direction = Math.sign(towards - edge);
  const end = edge + direction * Math.min(2 * MARGIN_SECONDS, Math.abs(towards - edge));
  const levels = speechLoudness(transcript, { start: Math.min(edge, end), end: Math.max(edge, end) });
  if (direction < 0) levels.reverse();
  let quietest = Number.POSITIVE_INFINITY;
  let loudFrames = 0;
  for (const [index, level] of levels.entries()) {
    quietest = Math.min(quietest, level);
    loudFrames = level > quietest + ONSET.decibels ? loudFrames + 1 : 0;
    if (loudFrames === ONSET.frames) return edge + (direction * (index + 1 - loudFrames)) / ENVELOPE_RATE;
  }
  return undefined;
}

/** The frame boundary near `target`, and within the bounds, that is quietest on all speaking tracks. */
function quietFrame(transcript: TimelineTranscript, target: number, earliest: number, latest: number): number {
  const { timeline } = transcript;
  const from = Math.max(0, target - SEARCH_SECONDS, earliest);
  const to = Math.min(target + SEARCH_SECONDS, latest);
  const around = { start: from - 1 / ENVELOPE_RATE, end: to + 1 / ENVELOPE_RATE };
  const levels = speechLoudness(transcript, around);
  let best = { ticks: snapToFrame(toTicks(target), timeline), cost: Number.POSITIVE_INFINITY };
  for (
    let ticks = snapToFrame(toTicks(from), timeline, Math.ceil);
    ticks <= toTicks(to);
    ticks += frameTicks(timeline)
  ) {
    const index = Math.round((toSeconds(ticks) - around.start) * ENVELOPE_RATE);
    const level = Math.max(toDecibels(0), ...levels.slice(index - 1, index + 1));
    const cost = level + Math.abs(toSeconds(ticks) - target) * DECIBELS_PER_SECOND;
    if (cost < best.cost) best = { ticks, cost };
  }
  return toSeconds(best.ticks);
}

/**
 * Moves the edges of a range onto frame boundaries in the quiet between words. An edge at or inside a word goes out
 * into the pause beside it. Undefined when an edge falls on a time that was not measured: see `explainGuess`.
 */
export function fitToWords(
  transcript: TimelineTranscript,
  range: TimeRange,
  purpose: "cut" | "keep" = "cut",
): TimeRange | undefined {
  if (Object.values(guessedEdges(transcript, range)).some(Boolean)) return undefined;
  const inside = spokenIn(transcript, range);
  const { before } = wordsAround(transcript, range.start);
  const { after } = wordsAround(transcript, range.end);
  const [first, last] = [inside[0], inside.at(-1)];

  /** `outward` is -1 for the start and 1 for the end. Times are turned by it, so that further out is always more. */
  function fitEdge(
    outward: 1 | -1,
    asked: number,
    own: TimelineWord | undefined,
    ownEdge: number,
    neighbour: TimelineWord | undefined,
  ): number {
    const limit = outward > 0 ? (neighbour?.start ?? Number.POSITIVE_INFINITY) : -(neighbour?.end ?? 0);
    const inner = ownEdge * outward;
    let target = Math.min(asked * outward, limit);
    let outer = Math.max(limit, inner) + slackIn(neighbour);
    if (own && target < inner + 1 / ENVELOPE_RATE) {
      // A sound in the pause may be a syllable of the neighbour that its times miss, so a cut stops short of it.
      const onset = purpose === "cut" && limit > inner ? findOnset(transcript, ownEdge, limit * outward) : undefined;
      if (onset !== undefined) outer = onset * outward;
      target = inner + Math.min(MARGIN_SECONDS, Math.max(0, (Math.min(limit, outer) - inner) / 2));
    }
    // Nothing is left before the timeline's start.
    if (target === 0) return 0;
    const bounds = [(inner - slackIn(own)) * outward, outer * outward].sort((a, b) => a - b) as [number, number];
    return quietFrame(transcript, target * outward, ...bounds);
  }

  // With no word of its own, the range is what lies between its neighbours, and each edge may go as far as the other.
  const held = first
    ? spanOf(inside)
    : { start: Math.min(range.end, after?.start ?? range.end), end: Math.max(range.start, before?.end ?? 0) };
  const start = fitEdge(-1, range.start, first, held.start, before);
  if (!first && held.start <= held.end) return { start, end: start };
  return { start, end: Math.max(start, fitEdge(1, range.end, last, held.end, after)) };
}
