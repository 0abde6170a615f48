import { ENVELOPE_RATE, toDecibels } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";
import { trackLoudness } from "../loudness";
import type { TimelineTranscript } from "../projection";
import { toSeconds, toTicks } from "../snapshot";
import type { TimelineWord } from "../timeline-word";
import { frameTicks, snapToFrame } from "./frames";
import { spanOf, spokenIn, wordsAround } from "./spoken";

/** The most of a pause that goes with the words beside it. The rest may show something. */
const MARGIN_SECONDS = 0.3;

/** How far from its place an edge may move to find quiet. */
const SEARCH_SECONDS = 0.15;

/** How far inside a word the quiet may lie, given that word times are estimates. Never more than a third of it. */
const TIMING_ERROR_SECONDS = 0.1;

/** How much quieter a place must be to be worth a second of distance. */
const DECIBELS_PER_SECOND = 60;

const slackIn = (word: TimelineWord) => Math.min(TIMING_ERROR_SECONDS, (word.end - word.start) / 3);

/** The frame boundary that is quietest on all speaking tracks, near `target` and between two words. */
function quietFrame(transcript: TimelineTranscript, target: number, left?: TimelineWord, right?: TimelineWord): number {
  const { timeline, tracks, sources } = transcript;
  const from = Math.max(0, target - SEARCH_SECONDS, left ? Math.min(target, left.end) - slackIn(left) : 0);
  const to = Math.min(
    target + SEARCH_SECONDS,
    right ? Math.max(target, right.start) + slackIn(right) : Number.POSITIVE_INFINITY,
  );
  const around = { start: from - 1 / ENVELOPE_RATE, end: to + 1 / ENVELOPE_RATE };
  const loudness = tracks
    .filter(({ role }) => role === "speech")
    .map(({ track }) => trackLoudness(track, sources, around));
  let best = { ticks: snapToFrame(toTicks(target), timeline), cost: Number.POSITIVE_INFINITY };
  for (
    let ticks = snapToFrame(toTicks(from), timeline, Math.ceil);
    ticks <= toTicks(to);
    ticks += frameTicks(timeline)
  ) {
    const index = Math.round((toSeconds(ticks) - around.start) * ENVELOPE_RATE);
    const level = Math.max(toDecibels(0), ...loudness.flatMap((levels) => levels.slice(index - 1, index + 1)));
    const cost = level + Math.abs(toSeconds(ticks) - target) * DECIBELS_PER_SECOND;
    if (cost < best.cost) best = { ticks, cost };
  }
  return toSeconds(best.ticks);
}

/**
 * Moves the edges of a range onto frame boundaries in the quiet between words. An edge at or inside a word goes out
 * into the pause beside it. Undefined when a word at an edge has no measured times, for then nobody knows where it is.
 */
export function fitToWords(transcript: TimelineTranscript, range: TimeRange): TimeRange | undefined {
  const inside = spokenIn(transcript, range);
  const { before } = wordsAround(transcript, range.start);
  const { after } = wordsAround(transcript, range.end);
  const [first, last] = [inside[0], inside.at(-1)];
  const reachesInto = (word?: TimelineWord) => word && word.end > range.start && word.start < range.end;
  if ([first, last, ...[before, after].filter(reachesInto)].some((word) => word && !word.measured)) return undefined;

  const free = { start: before?.end ?? 0, end: after?.start ?? Number.POSITIVE_INFINITY };
  let start = Math.max(range.start, free.start);
  let end = Math.min(range.end, free.end);
  if (first) {
    const words = spanOf(inside);
    const margin = (pause: number) => Math.min(MARGIN_SECONDS, Math.max(0, pause / 2));
    if (start > words.start - 1 / ENVELOPE_RATE) start = words.start - margin(words.start - free.start);
    if (end < words.end + 1 / ENVELOPE_RATE) end = words.end + margin(free.end - words.end);
  }
  if (end <= start) return { start, end: start };
  const fitted = start === 0 ? 0 : quietFrame(transcript, start, before, first ?? after);
  return { start: fitted, end: Math.max(fitted, quietFrame(transcript, end, last ?? before, after)) };
}
