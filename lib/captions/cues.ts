import { mergeSpeakers } from "./crosstalk";
import type { Cue, CueWord } from "./cue";
import { groupWords } from "./grouping";
import type { CueRules } from "./rules";
import { type Clock, timeCues } from "./timing";

/**
 * Turns words, in order of start, into cues that hold each of them once and never overlap.
 * `fixed` cues, made of some of those words, are taken as they are, and the others are built around them.
 */
export function buildCues<W extends CueWord>(
  words: readonly W[],
  rules: CueRules,
  clock: Clock,
  fixed: readonly Cue<W>[] = [],
): Cue<W>[] {
  const taken = new Set(fixed.flatMap((cue) => cue.lines.flat()));
  const runs: W[][] = [];
  const open = new Map<string | undefined, W[]>();
  const lastOnTrack = new Map<string | undefined, string | undefined>();
  for (const word of words) {
    // People who share a track take turns, so no cue reaches across another's words there.
    const before = lastOnTrack.get(word.trackId);
    if (word.trackId !== undefined && before !== undefined && before !== word.speaker) open.delete(before);
    lastOnTrack.set(word.trackId, word.speaker);
    if (taken.has(word)) open.delete(word.speaker);
    else if (!open.get(word.speaker)?.push(word)) {
      const run = [word];
      runs.push(run);
      open.set(word.speaker, run);
    }
  }
  const grouped = runs.flatMap((run) => groupWords(run, rules));
  const cues = [...mergeSpeakers(grouped, rules), ...fixed].sort((a, b) => a.start - b.start);
  return timeCues(cues, rules, clock);
}
