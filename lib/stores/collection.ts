import { count } from "@/lib/results/wording";
import type { COLLECTION, ValueOf } from "@/lib/storage/record-kinds";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { keptMoves } from "@/lib/timeline/cuts/plan-keep";
import { locatePassage, passageOf } from "@/lib/timeline/locate-passage";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { toSeconds } from "@/lib/timeline/snapshot";
import { isWord } from "@/lib/timeline/tokens";
import { totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { OpenProject } from "./open-project";
import { takeFromTimeline } from "./transcript-commands";
import { notify } from "./view";

export type Collected = ValueOf<typeof COLLECTION>[number];

export interface LocatedPassage extends Collected {
  /** As a new scene would play it, in timeline seconds. None when all of it is cut. */
  ranges: TimeRange[];
}

/** Where the collected passages are now, and how many seconds a scene of them would last. */
export function locateCollection(transcript: TimelineTranscript, collected: readonly Collected[]) {
  const passages = collected.map(
    (passage): LocatedPassage => ({
      ...passage,
      ranges: locatePassage(transcript, passage).map((span) => fitToWords(transcript, span, "keep") ?? span),
    }),
  );
  const ranges = passages.flatMap(({ ranges }) => ranges);
  return { passages, total: ranges.length > 0 ? toSeconds(totalLength(keptMoves(transcript, ranges))) : 0 };
}

export async function collectSelection(open: OpenProject): Promise<void> {
  const { tokens, transcript } = takeFromTimeline(open) ?? {};
  if (!tokens || !transcript) return;
  const words = tokens.filter(isWord);
  if (words.length === 0) return notify("Select some words to collect them.");
  const passage = { id: crypto.randomUUID(), ...passageOf(words, transcript) };
  await open.collection.change((passages) => [...passages, passage]);
  open.view.setState({ said: `Collected ${count(open.collection.state.getState().items.length, "passage")}` });
}

/** A list with one item at another index. */
export function reordered<Item>(items: readonly Item[], from: number, to: number): Item[] {
  const [item, rest] = [items.slice(from, from + 1), items.toSpliced(from, 1)];
  return rest.toSpliced(Math.max(0, to), 0, ...item);
}
