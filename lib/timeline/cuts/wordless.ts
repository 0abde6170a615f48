import { firstIndex, mergeRanges, middleOf, subtractRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { isMeasured } from "@/lib/transcript/word";
import { timelineRangeOf, toSourceTime, toTimelineTime } from "../clip-time";
import type { TimelineTranscript } from "../projection";
import { type Clip, toSeconds, toTicks } from "../snapshot";
import type { TimelineWord } from "../timeline-word";
import { endOf, timelineEnd } from "./frames";
import { findLoud } from "./sounds";
import { overlapping } from "./spoken";

type Origin = Pick<TimelineWord, "assetId" | "clipId" | "trackId" | "sourceStart" | "sourceEnd">;

/**
 * Timeline seconds in which nobody says a word: quiet, or a sound such as a laugh. Where no speech is recorded, its ids
 * are empty and its source times are the timeline's.
 */
export interface Wordless extends TimeRange, Origin {
  kind: "pause" | "sound";
  /** The last word before it, if there is one. */
  follows?: TimelineWord;
}

/** In seconds. Anything shorter is part of the rhythm of speech. */
export const SHORTEST = { pause: 0.5, sound: 0.25 };

/** Times that were added up can miss a round length by this much. */
const ROUNDING = 1e-6;

const lasts = ({ start, end }: TimeRange, seconds: number) => end - start + ROUNDING >= seconds;

/** Stretches of a clip's recording, in order, as far as it plays them within a range of timeline seconds. */
export function playedIn(clip: Clip, stretches: readonly TimeRange[], within = timelineRangeOf(clip)): TimeRange[] {
  const bounds = timelineRangeOf(clip);
  const [from, to] = [Math.max(bounds.start, within.start), Math.min(bounds.end, within.end)];
  return overlapping(stretches, { start: toSourceTime(clip, from), end: toSourceTime(clip, to) }).map(
    ({ start, end }) => ({
      start: Math.max(from, toTimelineTime(clip, start)),
      end: Math.min(to, toTimelineTime(clip, end)),
    }),
  );
}

function wordlessIn(
  { tracks, sources, missing }: TimelineTranscript,
  gap: TimeRange,
  follows?: TimelineWord,
  next?: TimelineWord,
): Wordless[] {
  const [start, end] = [toTicks(gap.start), toTicks(gap.end)];
  const uses = tracks.flatMap(({ track: { id, clips } }) =>
    clips
      .slice(
        firstIndex(clips, (clip) => endOf(clip) > start),
        firstIndex(clips, (clip) => clip.start >= end),
      )
      .map((clip) => {
        const source = sources.get(clip.assetId ?? "");
        return { clip, trackId: id, loud: source ? playedIn(clip, findLoud(source), gap) : [] };
      }),
  );
  if (!lasts(gap, SHORTEST.pause) && uses.every(({ loud }) => loud.length === 0)) return [];
  const unheard = missing.flatMap(({ assetId, ranges }) =>
    uses.flatMap(({ clip }) => (clip.assetId === assetId ? playedIn(clip, ranges, gap) : [])),
  );
  const sounds = mergeRanges(uses.flatMap(({ loud }) => loud)).filter((sound) => lasts(sound, SHORTEST.sound));
  const pauses = subtractRanges([gap], [...sounds, ...unheard]).filter((pause) => lasts(pause, SHORTEST.pause));
  // Beside a word whose time is a guess, a sound may be that word.
  const isSure = (!follows || isMeasured(follows, "end")) && (!next || isMeasured(next, "start"));

  const describe = (kind: Wordless["kind"]) => (range: TimeRange) => {
    const holds = ({ start, end }: TimeRange) => start <= middleOf(range) && middleOf(range) < end;
    const playing = uses.filter(({ clip }) => holds(timelineRangeOf(clip)));
    const { clip, trackId = "" } = playing.find(({ loud }) => loud.some(holds)) ?? playing[0] ?? {};
    const inSource = (time: number) => (clip ? Math.round(toSourceTime(clip, time) * 1000) / 1000 : time);
    const origin = { assetId: clip?.assetId ?? "", clipId: clip?.id ?? "", trackId };
    return { kind, ...range, ...origin, sourceStart: inSource(range.start), sourceEnd: inSource(range.end), follows };
  };
  return [...pauses.map(describe("pause")), ...(isSure ? sounds.map(describe("sound")) : [])].sort(
    (a, b) => a.start - b.start,
  );
}

const found = new WeakMap<TimelineTranscript, Wordless[]>();

/** The pauses and sounds between the words of all speakers, in order. What is not transcribed yet is neither. */
export function findWordless(transcript: TimelineTranscript): Wordless[] {
  let all = found.get(transcript);
  if (all) return all;
  all = [];
  let last: TimelineWord | undefined;
  for (const next of transcript.words.length > 0 ? [...transcript.words, undefined] : []) {
    const [start, end] = [last?.end ?? 0, next?.start ?? toSeconds(timelineEnd(transcript.timeline))];
    if (end - start + ROUNDING >= SHORTEST.sound) all.push(...wordlessIn(transcript, { start, end }, last, next));
    if (next && next.end >= start) last = next;
  }
  found.set(transcript, all);
  return all;
}
