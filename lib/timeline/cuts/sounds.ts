import { ENVELOPE_RATE, type Envelope, toDecibels } from "@/lib/transcript/envelope";
import { mergeRanges, subtractRanges } from "@/lib/transcript/ranges";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";

/** Quiet is up to this many decibels under a recording's speech, or this many over its noise, whichever is louder. */
const QUIET = { belowSpeech: 26, aboveNoise: 8 };

/** In a noisy recording, where that would come close to its speech, quiet ends at this share of the way up to it. */
const NOISY_SHARE = 0.4;

/** Stands in for the level of speech in a recording that has none. */
const USUAL_SPEECH_DECIBELS = -25;

/** Claps and bursts of laughter this close together are one sound. */
const BURST_GAP_SECONDS = 0.25;

/** A lone sound shorter than this and softer than speech is a click of the lips or the mouse. */
const CLICK_SECONDS = 0.1;

function framesOf({ envelope }: SourceTranscript, { start, end }: TimeRange): Uint8Array {
  return envelope.subarray(Math.round(start * ENVELOPE_RATE), Math.round(end * ENVELOPE_RATE));
}

/** The level in decibels that this share of the time in the ranges stays under. */
function percentile(source: SourceTranscript, ranges: readonly TimeRange[], share: number): number | undefined {
  const counts = new Array<number>(256).fill(0);
  for (const range of ranges) for (const level of framesOf(source, range)) (counts[level] as number)++;
  let rest = counts.reduce((sum, count) => sum + count) * share;
  if (rest === 0) return undefined;
  return toDecibels(
    counts.findIndex((count) => {
      rest -= count;
      return rest <= 0;
    }),
  );
}

function loudRanges({ envelope }: SourceTranscript, threshold: number): TimeRange[] {
  const ranges: TimeRange[] = [];
  for (let frame = 0; frame < envelope.length; frame++) {
    const first = frame;
    while (toDecibels(envelope[frame] ?? 0) > threshold) frame++;
    if (frame > first) ranges.push({ start: first / ENVELOPE_RATE, end: frame / ENVELOPE_RATE });
  }
  return ranges;
}

/** By envelope, which a correction leaves as it is. */
const loud = new WeakMap<Envelope, TimeRange[]>();

/** Where a recording is not quiet, in order: its words, with any other sound but a lone click. */
export function findLoud(source: SourceTranscript): TimeRange[] {
  let ranges = loud.get(source.envelope);
  if (ranges) return ranges;
  const speech = percentile(source, source.words, 0.75) ?? USUAL_SPEECH_DECIBELS;
  const noise = percentile(source, source.covered, 0.05) ?? toDecibels(0);
  const aboveNoise = Math.min(QUIET.aboveNoise, (speech - noise) * NOISY_SHARE);
  const threshold = Math.max(speech - QUIET.belowSpeech, noise + aboveNoise);
  const isClick = (range: TimeRange) =>
    range.end - range.start < CLICK_SECONDS && toDecibels(Math.max(...framesOf(source, range))) < speech;
  // A whisper can be quieter than the threshold, so words count whatever their level.
  ranges = mergeRanges([...loudRanges(source, threshold), ...source.words], BURST_GAP_SECONDS).filter(
    (range) => !isClick(range),
  );
  loud.set(source.envelope, ranges);
  return ranges;
}

/** All of a recording that is no pause, in order: what is loud, every word, and whatever has not been listened to. */
export function findSounds(source: SourceTranscript): TimeRange[] {
  const unknown = subtractRanges([{ start: 0, end: Number.POSITIVE_INFINITY }], source.covered);
  return mergeRanges([...findLoud(source), ...source.words, ...unknown]);
}
