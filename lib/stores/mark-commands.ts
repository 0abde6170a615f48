import type { Mark } from "@/lib/timeline/cuts/find-marks";
import { placeOf, rangeOf, type Script, type Span } from "@/lib/timeline/script";
import type { MarksAt } from "./clean-up";
import type { OpenProject } from "./open-project";
import { playAround } from "./transcript-commands";
import { type Selection, selectedSpan } from "./transcript-view";

/** The smallest mark that holds both ends of the selection. */
export function markAt(script: Script | null, selection: Selection | null, marksAt: MarksAt): Mark | undefined {
  if (!selection || script?.transcript.assetId) return undefined;
  const [first, last] = [script?.tokens[selection.anchor], script?.tokens[selection.focus]];
  if (!first || !last) return undefined;
  const marks = marksAt(first).filter((mark) => marksAt(last).includes(mark));
  return marks.sort((a, b) => a.tokens.length - b.tokens.length)[0];
}

function selectedMark({ view, cleanUp }: OpenProject): Mark | undefined {
  const { script, selection } = view.getState();
  return markAt(script, selection, cleanUp.state.getState().marksAt);
}

/** Where the mark after the selection is (1), or the one before it (-1). It goes round at the ends. */
export function nextMark(open: OpenProject, direction: 1 | -1): Span | undefined {
  if (open.cleanUp.state.getState().isStale) open.cleanUp.open();
  const { script, selection, cursor } = open.view.getState();
  const { marks } = open.cleanUp.state.getState();
  const time = script?.tokens[selection ? selectedSpan(selection).from : cursor]?.start ?? 0;
  const current = selectedMark(open);
  const ahead = marks.findIndex(({ tokens }) => tokens[0].start >= time);
  const index = current
    ? marks.indexOf(current) + direction
    : (ahead < 0 ? marks.length : ahead) + Math.min(0, direction);
  const places = marks.at(index % marks.length)?.tokens.flatMap((token) => (script && placeOf(script, token)) ?? []);
  return places?.length ? { from: Math.min(...places), to: Math.max(...places) } : undefined;
}

export function toggleSelectedMark(open: OpenProject): void {
  const mark = selectedMark(open);
  if (mark) void open.cleanUp.tick(mark, !mark.ticked);
}

/** Plays it with what is said around it. False when no mark is selected. */
export function playSelectedMark(open: OpenProject): boolean {
  const mark = selectedMark(open);
  if (mark) playAround(open, rangeOf(mark.tokens));
  return mark !== undefined;
}
