import type { Cue, CueWord } from "./cue";
import { groupWords } from "./grouping";
import type { CueRules } from "./rules";
import { DIALOGUE_DASH } from "./text";

/** Less than this is only a quick reply. */
const MIN_OVERLAP = 0.2;

const byStart = (a: Cue, b: Cue) => a.start - b.start;
const speakerOf = (cue: Cue) => cue.lines[0]?.[0]?.speaker;
const collide = (first: Cue, second: Cue) =>
  speakerOf(first) !== speakerOf(second) && first.end - second.start > MIN_OVERLAP;

/** Puts all speakers' cues in order. Where two speak at once they share a cue, so that neither hides the other. */
export function mergeSpeakers<W extends CueWord>(cues: readonly Cue<W>[], rules: CueRules): Cue<W>[] {
  const sorted = cues.toSorted(byStart);
  if (rules.words === 1) return sorted;

  const crowded = new Set<Cue<W>>();
  let longest: Cue<W> | undefined;
  for (const cue of sorted) {
    if (longest && collide(longest, cue)) crowded.add(longest).add(cue);
    if (!longest || cue.end > longest.end) longest = cue;
  }

  const room = 1 - (rules.width?.(DIALOGUE_DASH) ?? 0);
  const oneLine: CueRules = {
    ...rules,
    lines: 1,
    lineLength: rules.lineLength - DIALOGUE_DASH.length,
    width: (text) => (rules.width?.(text) ?? 0) / room,
  };
  const merged = sorted.filter((cue) => !crowded.has(cue));
  let open: Cue<W> | undefined;
  for (const line of [...crowded].flatMap((cue) => groupWords(cue.lines.flat(), oneLine)).sort(byStart)) {
    if (open && collide(open, line)) {
      Object.assign(open, { end: Math.max(open.end, line.end), lines: [...open.lines, ...line.lines], dialogue: true });
      open = undefined;
    } else {
      open = line;
      merged.push(line);
    }
  }
  return merged.sort(byStart);
}
