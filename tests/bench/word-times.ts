import { diffArrays } from "diff";
import type { TimeRange } from "@/lib/transcript/time-range";
import { scoringUnits } from "./error-rate";

type TimedText = TimeRange & { text: string };

const plain = ({ text }: TimedText) => scoringUnits(text, "").join("");

/** The words that both transcripts have, as [reference, ours]. */
export function matchWords(reference: TimedText[], words: TimedText[]): [TimedText, TimedText][] {
  const pairs: [TimedText, TimedText][] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(reference.map(plain), words.map(plain))) {
    for (let index = 0; index < count && !added && !removed; index++)
      pairs.push([reference[left + index], words[right + index]]);
    if (!added) left += count;
    if (!removed) right += count;
  }
  return pairs;
}

/** The median error in milliseconds, and the percentage within 200 ms. */
export function edgeErrors(pairs: [TimedText, TimedText][], edge: keyof TimeRange): { median: number; near: number } {
  const errors = pairs.map(([a, b]) => Math.round(1000 * Math.abs(a[edge] - b[edge]))).sort((a, b) => a - b);
  return {
    median: errors[errors.length >> 1],
    near: (100 * errors.filter((error) => error <= 200).length) / errors.length,
  };
}
