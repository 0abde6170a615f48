import { toParagraphs } from "@/lib/transcript/paragraphs";
import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { timelineRangeOf, toSourceTime } from "./clip-time";
import type { Cut } from "./cuts/joins";
import type { Wordless } from "./cuts/wordless";
import { wordKey } from "./follow-words";
import type { Transcript } from "./projection";
import type { TimelineSnapshot } from "./snapshot";
import { type ParagraphWithCuts, withCuts } from "./struck-paragraphs";
import type { TimelineWord } from "./timeline-word";
import { isWord, standsFor, type Token } from "./tokens";

export interface ScriptRow extends Omit<ParagraphWithCuts, "cuts"> {
  /** Stays the same while the paragraph starts with the same word, wherever an edit moves it. */
  key: string;
  /** Its words, with the pauses and sounds that follow them. */
  tokens: Token[];
  /** The place of its first token in the script. */
  first: number;
  /** Each goes before the token at `position`, or at the end. A cut has only this speaker's share of its words. */
  cuts: ParagraphWithCuts["cuts"];
}

/** A transcript laid out for reading. A token's place is its index in `tokens`. */
export interface Script {
  transcript: Transcript;
  rows: ScriptRow[];
  tokens: Token[];
}

/** A stretch of a script, from one place to another, both included. */
export interface Span {
  from: number;
  to: number;
}

/** Puts pauses and sounds, given by the word that they follow, among a paragraph's words and cuts. */
function withWordless(
  { words, cuts }: ParagraphWithCuts,
  following: ReadonlyMap<TimelineWord | undefined, Wordless[]>,
  opening: readonly Wordless[],
): Pick<ScriptRow, "tokens" | "cuts"> {
  const tokens: Token[] = [...opening];
  for (const word of words) {
    tokens.push(word);
    const wordless = following.get(word);
    if (wordless) tokens.push(...wordless);
  }
  const placed = cuts.map(({ position: wordsBefore, cut }) => {
    let position = tokens.indexOf(words[wordsBefore - 1] as Token) + 1;
    const isBefore = (token?: Token) => token && !isWord(token) && middleOf(token) < cut.time;
    while (isBefore(tokens[position])) position++;
    return { position, cut };
  });
  return { tokens, cuts: placed };
}

export function toScript(transcript: Transcript, cuts: readonly Cut[], wordless: readonly Wordless[] = []): Script {
  const following = new Map<TimelineWord | undefined, Wordless[]>();
  for (const token of wordless) if (!following.get(token.follows)?.push(token)) following.set(token.follows, [token]);
  const tokens: Token[] = [];
  const repeats = new Map<string, number>();
  const rows = withCuts(toParagraphs(transcript.words), cuts).map((paragraph): ScriptRow => {
    const [word] = paragraph.words;
    const origin = word ? wordKey(word) : `${paragraph.cuts[0]?.cut.id}`;
    repeats.set(origin, (repeats.get(origin) ?? 0) + 1);
    const opening = word && tokens.length === 0 ? following.get(undefined) : undefined;
    const row = withWordless(paragraph, following, opening ?? []);
    const first = tokens.push(...row.tokens) - row.tokens.length;
    return { ...paragraph, ...row, key: `${origin} ${repeats.get(origin)}`, first };
  });
  return { transcript, rows, tokens };
}

export function rowAt({ rows }: Script, place: number): number {
  return Math.max(0, firstIndex(rows, ({ first }) => first > place) - 1);
}

/** The place of a token of this very script. */
export function placeOf({ rows }: Script, token: Token): number | undefined {
  // The pause that opens the timeline lies before its paragraph's start.
  const later = firstIndex(rows, ({ start, first }) => start > token.start && first > 0);
  for (let index = later - 1; index >= 0; index--) {
    const { first, tokens } = rows[index] as ScriptRow;
    const position = tokens.indexOf(token);
    if (position >= 0) return first + position;
  }
  return undefined;
}

/** The place of a token from before an edit. Of a repeated clip's copies, it takes the one that moved least. */
export function findAgain({ tokens }: Script, old: Token): number | undefined {
  let best: { place: number; distance: number } | undefined;
  for (const [place, token] of tokens.entries()) {
    if (!standsFor(token, old)) continue;
    const distance = token.clipId === old.clipId ? -1 : Math.abs(token.start - old.start);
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

export const tokensOf = ({ tokens }: Script, { from, to }: Span): Token[] => tokens.slice(from, to + 1);

/** None when the span holds only pauses and sounds. */
export const wordsOf = (script: Script, span: Span): TimelineWord[] => tokensOf(script, span).filter(isWord);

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
