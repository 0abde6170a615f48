import { mergeRanges, subtractRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { timelineRangeOf } from "../clip-time";
import type { TimelineTranscript } from "../projection";
import { type Clip, toSeconds } from "../snapshot";
import { inSeconds, timelineEnd, toFrameRanges } from "./frames";
import { SLIVER_TICKS } from "./slivers";
import { findSounds } from "./sounds";
import { overlapping } from "./spoken";
import { type Suggestion, suggest } from "./suggestion";
import { playedIn } from "./wordless";

export interface PauseOptions {
  /** Pauses from this many seconds on are shortened. */
  longerThan: number;
  /** To this many. */
  shortenTo: number;
}

const NATURAL_PAUSE_SECONDS = 0.4;

/** What is left of a pause unless the user says otherwise. */
export const naturalLength = (longerThan: number): number => Math.min(NATURAL_PAUSE_SECONDS, longerThan / 2);

/** A longer pause may be a silent demonstration. */
const LONG_PAUSE_SECONDS = 5;

/** In timeline seconds. A clip that has no transcript counts as sound throughout. */
const soundsIn = (clip: Clip, sounds?: readonly TimeRange[]) =>
  sounds ? playedIn(clip, sounds) : [timelineRangeOf(clip)];

/** The middles of the stretches that are quiet on every speaking track. */
export function findPauses(transcript: TimelineTranscript, { longerThan, shortenTo }: PauseOptions): Suggestion[] {
  const { timeline, tracks, sources } = transcript;
  const clips = tracks.flatMap(({ track }) => track.clips);
  const sounds = new Map([...sources].map(([assetId, source]) => [assetId, findSounds(source)]));
  const whole = { start: 0, end: toSeconds(timelineEnd(timeline)) };
  const unrecorded = subtractRanges([whole], mergeRanges(clips.map(timelineRangeOf), toSeconds(SLIVER_TICKS)));

  return subtractRanges(
    [whole],
    clips.flatMap((clip) => soundsIn(clip, sounds.get(clip.assetId ?? ""))),
  )
    .filter(({ start, end }) => end - start >= longerThan)
    .flatMap(({ start, end }) => {
      const middle = { start: start > 0 ? start + shortenTo / 2 : 0, end: end < whole.end ? end - shortenTo / 2 : end };
      const remark = `${(end - start).toFixed(1)} s pause`;
      return toFrameRanges([middle], timeline)
        .map(inSeconds)
        .map((cut) => {
          let doubt: string | undefined;
          if (overlapping(unrecorded, cut).length > 0)
            doubt = `${remark} outside the recording, perhaps an intro or a montage`;
          else if (end - start > LONG_PAUSE_SECONDS) doubt = `${remark}, perhaps a silent demonstration`;
          return suggest(cut, { remark, doubt });
        });
    });
}
