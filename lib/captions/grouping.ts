import { BREAK_COST, PHRASE_PAUSE } from "./breaks";
import type { Cue, CueWord } from "./cue";
import { LineBreaker } from "./lines";
import type { CueRules } from "./rules";

/** No cue waits through a silence this long: it would show words well before they are said. */
const LONG_PAUSE = 1;

/** What a cue's faults cost, beside the `BREAK_COST` of its end. */
const COST = { cue: 5, innerSentence: 14, strandedWords: 16, innerPause: 10, tooBrief: 45, emptiness: 6 };
/** A poor line break is seen at a glance, so it matters less than a poor break between cues. */
const LINE_BREAK_WEIGHT = 0.5;

/** Shares one speaker's words out among cues, at the least total cost. Each cue is timed as its words are. */
export function groupWords<W extends CueWord>(words: readonly W[], rules: CueRules): Cue<W>[] {
  const breaker = new LineBreaker(words, rules);
  const at = (index: number) => words[index] as W;
  const costs = new Float64Array(words.length + 1).fill(Infinity, 1);
  const origins = new Int32Array(words.length + 1);

  for (let from = 0; from < words.length; from++) {
    let inner = 0;
    let sentenceStart = from;
    for (let to = from + 1; to <= words.length && to - from <= rules.words; to++) {
      if (to > from + 1) {
        const pause = at(to - 1).start - at(to - 2).end;
        const tooLong = at(to - 1).end - at(from).start > rules.maxDuration;
        if (pause >= LONG_PAUSE || tooLong || breaker.lineCount(from, to) > rules.lines) break;
        if (pause >= PHRASE_PAUSE) inner += COST.innerPause;
        if (breaker.costBefore(to - 1) === BREAK_COST.sentence) {
          inner += COST.innerSentence;
          sentenceStart = to - 1;
        }
      }
      const shown = (words[to]?.start ?? Infinity) - rules.gap - at(from).start;
      const ending = breaker.costBefore(to);
      const cost =
        (costs[from] ?? 0) +
        COST.cue +
        inner +
        ending +
        (sentenceStart > from && ending > BREAK_COST.sentence ? COST.strandedWords : 0) +
        (shown < rules.minDuration ? COST.tooBrief * (1.5 - shown / (rules.minDuration || 1)) : 0) +
        COST.emptiness * (1 - Math.min(1, breaker.fill(from, to) / rules.lines)) ** 2 +
        LINE_BREAK_WEIGHT * breaker.firstBreak(from, to).cost;
      // Rounding must not decide a tie, or the same words would break differently at another place on the timeline.
      if (cost < (costs[to] ?? 0) - 1e-6) {
        costs[to] = cost;
        origins[to] = from;
      }
    }
  }

  const cues: Cue<W>[] = [];
  for (let to = words.length; to > 0; to = origins[to] ?? 0) {
    const from = origins[to] ?? 0;
    cues.push({ start: at(from).start, end: at(to - 1).end, lines: breaker.lines(from, to), dialogue: false });
  }
  return cues.reverse();
}
