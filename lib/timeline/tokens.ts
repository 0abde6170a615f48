import { middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { timelineEnd } from "./cuts/frames";
import { findWordless, type Wordless } from "./cuts/wordless";
import { followWords, wordKey } from "./follow-words";
import type { TimelineTranscript } from "./projection";
import { type TimelineSnapshot, toSeconds } from "./snapshot";
import type { TimelineWord } from "./timeline-word";

/** What can be selected in the text: a word, a pause or a wordless sound. */
export type Token = TimelineWord | Wordless;

export const isWord = (token: Token): token is TimelineWord => "text" in token;

/** The same for a token before and after an edit that leaves its start alone, and for the copies of a repeated clip. */
export const tokenKey = (token: Token): string =>
  isWord(token) ? wordKey(token) : `${token.kind} ${token.assetId} ${token.sourceStart}`;

/** Whether a token plays the middle of an earlier one of its kind. */
export function standsFor(token: Token, old: Token): boolean {
  const moment = (old.sourceStart + old.sourceEnd) / 2;
  if (token.sourceStart > moment || token.sourceEnd < moment || token.assetId !== old.assetId) return false;
  return isWord(token) || isWord(old) ? isWord(token) === isWord(old) : token.kind === old.kind;
}

/** What stays of a pause beside the speech that is not selected, so that two words do not run together. */
const BREATH_SECONDS = 0.1;

/** The timeline seconds that selected tokens stand for. There must be one. */
export function stretchOf(tokens: readonly Token[], timeline: TimelineSnapshot): TimeRange {
  const last = toSeconds(timelineEnd(timeline));
  const range = { start: Number.POSITIVE_INFINITY, end: 0 };
  for (const token of tokens) {
    const breath = !isWord(token) && token.kind === "pause" ? BREATH_SECONDS : 0;
    range.start = Math.min(range.start, token.start > 0 ? token.start + breath : 0);
    range.end = Math.max(range.end, token.end < last ? token.end - breath : last);
  }
  return range;
}

function followWordless(old: Wordless, seen: TimelineSnapshot, transcript: TimelineTranscript): Wordless | undefined {
  const isUnchanged = seen.revision === transcript.timeline.revision;
  // Outside any recording, nothing but its time says which pause it is.
  if (seen.sceneId !== transcript.timeline.sceneId || (!old.assetId && !isUnchanged)) return undefined;
  const copies = findWordless(transcript).filter((token) => standsFor(token, old));
  const isRepeated = seen.tracks.some(({ clips }) =>
    clips.some(
      (clip) =>
        clip.id !== old.clipId &&
        clip.audible &&
        clip.assetId === old.assetId &&
        toSeconds(clip.trimStart) < old.sourceEnd &&
        toSeconds(clip.trimStart + clip.duration * clip.rate) > old.sourceStart &&
        (toSeconds(clip.start) >= old.end || toSeconds(clip.start + clip.duration) <= old.start),
    ),
  );
  return copies.find(({ clipId }) => clipId === old.clipId) ?? (isRepeated ? undefined : copies[0]);
}

/** A wider gap than two tokens had, by this many seconds, holds something that was not selected. */
const INTRUSION_SECONDS = 0.1;

/**
 * Where tokens that were selected on an earlier timeline are now, without those that are gone. They come as several
 * runs when something was moved or restored between them.
 */
export function followTokens(
  tokens: readonly Token[],
  seen: TimelineSnapshot,
  transcript: TimelineTranscript,
): Token[][] {
  const inOrder = tokens.toSorted((a, b) => a.start - b.start);
  const words = followWords(inOrder.filter(isWord), seen, transcript).reverse();
  const takeWord = (old: TimelineWord) => {
    const next = words.at(-1);
    return next && wordKey(next) === wordKey(old) ? words.pop() : undefined;
  };
  const runs: Token[][] = [];
  let previous: { old: Token; now: Token } | undefined;
  for (const old of inOrder) {
    const now = isWord(old) ? takeWord(old) : followWordless(old, seen, transcript);
    if (!now) continue;
    const isApart =
      !previous ||
      middleOf(now) < previous.now.start ||
      now.start - previous.now.end > old.start - previous.old.end + INTRUSION_SECONDS;
    if (isApart) runs.push([now]);
    else runs.at(-1)?.push(now);
    previous = { old, now };
  }
  return runs;
}
