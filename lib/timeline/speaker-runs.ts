import type { TimelineWord } from "./timeline-word";

/** A longer pause may show something, so it belongs to nobody. */
const PAUSE_SECONDS = 3;

/** The stretches in which only those who pass speak, as their words. */
export function runsOf(words: readonly TimelineWord[], passes: (speaker: string) => boolean): TimelineWord[][] {
  const runs: TimelineWord[][] = [];
  let last: TimelineWord | undefined;
  for (const word of words) {
    if (!passes(word.speaker)) last = undefined;
    else {
      if (last && word.start - last.end <= PAUSE_SECONDS) runs.at(-1)?.push(word);
      else runs.push([word]);
      last = word;
    }
  }
  return runs;
}

const SAMPLE_SECONDS = 6;

/** A few seconds of a speaker's longest stretch. */
export function sampleOf(words: readonly TimelineWord[], speaker: string): TimelineWord[] {
  const longest = runsOf(words, (other) => other === speaker).reduce(
    (most, run) => (run.length > most.length ? run : most),
    [],
  );
  return longest.filter(({ start }) => start < (longest[0] as TimelineWord).start + SAMPLE_SECONDS);
}
