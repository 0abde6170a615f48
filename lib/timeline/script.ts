import { toParagraphs } from "@/lib/transcript/paragraphs";
import { firstIndex } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { timelineRangeOf, toSourceTime } from "./clip-time";
import type { Cut } from "./cuts/joins";
import type { Transcript } from "./projection";
import type { TimelineSnapshot } from "./snapshot";
import { type ParagraphWithCuts, withCuts } from "./struck-paragraphs";
import type { TimelineWord } from "./timeline-word";

export interface ScriptRow extends ParagraphWithCuts {
  /** Stays the same while the paragraph starts with the same word, wherever an edit moves it. */
  key: string;
  /** The place of its first word in the script. */
  first: number;
}

/** A transcript laid out for reading. A word's place is its index in `words`. */
export interface Script {
  transcript: Transcript;
  rows: ScriptRow[];
  words: TimelineWord[];
}

/** A stretch of a script, from one place to another, both included. */
export interface Span {
  from: number;
  to: number;
}

export function toScript(transcript: Transcript, cuts: readonly Cut[]): Script {
  const words: TimelineWord[] = [];
  const repeats = new Map<string, number>();
  const rows = withCuts(toParagraphs(transcript.words), cuts).map((row): ScriptRow => {
    const [word] = row.words;
    const origin = word ? `${word.trackId} ${word.assetId} ${word.sourceStart}` : `${row.cuts[0]?.cut.id}`;
    repeats.set(origin, (repeats.get(origin) ?? 0) + 1);
    const first = words.push(...row.words) - row.words.length;
    return { ...row, key: `${origin} ${repeats.get(origin)}`, first };
  });
  return { transcript, rows, words };
}

export function rowAt({ rows }: Script, place: number): number {
  return Math.max(0, firstIndex(rows, ({ first }) => first > place) - 1);
}

/** The place of a word of this very script. */
export function placeOf({ rows }: Script, word: TimelineWord): number | undefined {
  for (let index = firstIndex(rows, ({ start }) => start > word.start) - 1; index >= 0; index--) {
    const { first, words } = rows[index] as ScriptRow;
    const position = words.indexOf(word);
    if (position >= 0) return first + position;
  }
  return undefined;
}

/** The place of a word from before an edit. Of a repeated clip's copies, it takes the one that moved least. */
export function findAgain({ words }: Script, old: TimelineWord): number | undefined {
  const moment = (old.sourceStart + old.sourceEnd) / 2;
  let best: { place: number; distance: number } | undefined;
  for (const [place, word] of words.entries()) {
    if (word.sourceStart > moment || word.sourceEnd < moment || word.assetId !== old.assetId) continue;
    const distance = word.clipId === old.clipId ? -1 : Math.abs(word.start - old.start);
    if (!best || distance < best.distance) best = { place, distance };
  }
  return best?.place;
}

/** OpenCut puts the playhead on a frame, which can lie just before the word that was clicked. */
const EARLY_SECONDS = 0.035;
/** A word stays lit through a short pause, so that the light does not flicker. */
const LINGER_SECONDS = 0.6;

/** The word being said at a time of the timeline. */
export function wordAtPlayhead(
  { words, assetId }: Transcript,
  timeline: TimelineSnapshot | null,
  playhead: number,
): TimelineWord | undefined {
  let time = playhead + EARLY_SECONDS;
  if (assetId) {
    const clip = timeline?.tracks
      .flatMap(({ clips }) => clips)
      .find((clip) => clip.assetId === assetId && holds(timelineRangeOf(clip), time));
    if (!clip) return undefined;
    time = toSourceTime(clip, time);
  }
  const word = words[firstIndex(words, ({ start }) => start > time) - 1];
  return word && time < word.end + LINGER_SECONDS ? word : undefined;
}

const holds = ({ start, end }: TimeRange, time: number) => start <= time && time < end;

export const wordsOf = ({ words }: Script, { from, to }: Span): TimelineWord[] => words.slice(from, to + 1);

/** From the first word's start to the last one's end. Where people talk at once, those are not the outer two. */
export function rangeOf(words: readonly TimeRange[]): TimeRange {
  return words.reduce(
    (range, { start, end }) => ({ start: Math.min(range.start, start), end: Math.max(range.end, end) }),
    { start: Infinity, end: 0 },
  );
}

/** The cuts inside a span or at either end of it, each once. */
export function cutsAt(script: Script, { from, to }: Span): Cut[] {
  const { rows } = script;
  let [first, last] = [rowAt(script, from), rowAt(script, to)];
  while (rows[first - 1]?.words.length === 0) first--;
  while (rows[last + 1]?.words.length === 0) last++;
  const cuts = rows
    .slice(first, last + 1)
    .flatMap(({ first, cuts }) =>
      cuts.filter(({ position }) => first + position >= from && first + position <= to + 1),
    );
  return [...new Map(cuts.map(({ cut }) => [cut.id, cut])).values()];
}
