import { BREAK_COST, breakCost } from "./breaks";
import type { CueWord } from "./cue";
import { type CueRules, lengthOf } from "./rules";

/** What it costs to have one line full and the other empty, beside `BREAK_COST`. */
const IMBALANCE_COST = 22;

/** Answers, for any stretch of one list of words, how it falls into lines. Stretches run up to but not including `to`. */
export class LineBreaker<W extends CueWord> {
  private readonly costs: number[];
  private readonly length: (from: number, to: number) => number;
  private readonly width: (from: number, to: number) => number;
  /** Where the longest line from each word ends. A word too long for any line gets one to itself. */
  private readonly reach: number[] = [];

  constructor(
    private readonly words: readonly W[],
    rules: CueRules,
  ) {
    this.costs = words.map((word, index) => (index ? breakCost(words[index - 1] as W, word) : 0));
    this.length = summed(words, lengthOf, rules.lineLength);
    this.width = rules.width ? summed(words, rules.width, 1) : () => 0;
    for (let from = 0, to = 1; from < words.length; from++) {
      to = Math.max(to, from + 1);
      while (to < words.length && this.fill(from, to + 1) <= 1) to++;
      this.reach.push(to);
    }
  }

  costBefore(index: number): number {
    return this.costs[index] ?? BREAK_COST.sentence;
  }

  /** How many lines' room the stretch takes. */
  fill(from: number, to: number): number {
    return Math.max(this.length(from, to), this.width(from, to));
  }

  lineCount(from: number, to: number): number {
    let count = 0;
    for (let index = from; index < to; index = this.reach[index] ?? to) count++;
    return count;
  }

  /** The best end for the first of as few lines as will do. */
  firstBreak(from: number, to: number): { at: number; cost: number } {
    const further = this.lineCount(from, to) - 1;
    if (further <= 0) return { at: to, cost: 0 };
    let best = { at: to, cost: Infinity };
    for (let at = this.reach[from] ?? to; at > from && this.lineCount(at, to) <= further; at--) {
      const imbalance = Math.min(1, Math.abs(this.fill(from, at) - this.fill(at, to) / further));
      const cost = this.costBefore(at) + IMBALANCE_COST * imbalance;
      if (cost <= best.cost) best = { at, cost };
    }
    return best;
  }

  lines(from = 0, to = this.words.length): W[][] {
    if (from >= to) return [];
    const { at } = this.firstBreak(from, to);
    return [this.words.slice(from, at), ...this.lines(at, to)];
  }
}

/** Measures each word once, and then any stretch by a subtraction. */
function summed(words: readonly CueWord[], measure: (text: string) => number, unit: number) {
  const space = measure(" ");
  const starts = new Float64Array(words.length);
  const ends = new Float64Array(words.length + 1);
  for (const [index, word] of words.entries()) {
    const start = (ends[index] ?? 0) + (word.spaceBefore ? space : 0);
    starts[index] = start;
    ends[index + 1] = start + measure(word.text);
  }
  return (from: number, to: number) => ((ends[to] ?? 0) - (starts[from] ?? 0)) / unit;
}
