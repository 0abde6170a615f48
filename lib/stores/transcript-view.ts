import { create } from "zustand";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { findAgain, type Script, type Span, toScript } from "@/lib/timeline/script";
import type { TimeRange } from "@/lib/transcript/time-range";
import { useTranscript } from "./transcript";

/** Places in the script. It is kept here and not in the page, where rows come and go as the user scrolls. */
export interface Selection {
  anchor: number;
  focus: number;
}

export interface Search {
  query: string;
  /** Which match is shown. */
  step: number;
  byMeaning: boolean;
  /** The answer to the last search by meaning, best first. Null until there is one for this query. */
  passages: TimeRange[] | null;
}

interface ViewState {
  script: Script | null;
  selection: Selection | null;
  /** Where the keyboard goes on from when nothing is selected. */
  cursor: number;
  /** The text being typed in place of the selection. */
  draft: string | null;
  /** Null while the search bar is closed. */
  search: Search | null;
  showsCuts: boolean;
  showsTracks: boolean;
  /** The row at the top when the view was last left. */
  topRow: number | null;
}

const FRESH = { selection: null, cursor: 0, draft: null, topRow: null };

/** The Transcript view's state, which outlasts a visit to another tab. */
export const useTranscriptView = create<ViewState>(() => ({
  ...FRESH,
  script: null,
  search: null,
  showsCuts: true,
  showsTracks: false,
}));

export const spanOf = ({ anchor, focus }: Selection): Span => ({
  from: Math.min(anchor, focus),
  to: Math.max(anchor, focus),
});

/** Selects one word, or stretches the selection to it. */
export function selectWord(place: number, extend = false): void {
  useTranscriptView.setState(({ selection, cursor }) => ({
    selection: { anchor: extend ? (selection?.anchor ?? cursor) : place, focus: place },
    cursor: place,
    draft: null,
  }));
}

export function selectSpan({ from, to }: Span): void {
  useTranscriptView.setState({ selection: { anchor: from, focus: to }, cursor: to, draft: null });
}

export function clearSelection(): void {
  useTranscriptView.setState({ selection: null, draft: null });
}

export function updateSearch(change: Partial<Search>): void {
  useTranscriptView.setState(({ search }) => ({
    search: { query: "", step: 0, byMeaning: false, passages: null, ...search, ...change },
  }));
}

/** The same words stay selected through an edit. When either end is gone, nothing is, so Delete cannot hit others. */
function carryOver({ script: old, selection, cursor, draft }: ViewState, script: Script): Partial<ViewState> {
  const follow = (place: number) => old?.words[place] && findAgain(script, old.words[place]);
  const [anchor, focus] = selection ? [follow(selection.anchor), follow(selection.focus)] : [];
  if (
    selection &&
    anchor !== undefined &&
    focus !== undefined &&
    focus - anchor === selection.focus - selection.anchor
  ) {
    return { selection: { anchor, focus }, cursor: focus, draft };
  }
  const resume = Math.min(selection ? spanOf(selection).from : cursor, script.words.length - 1);
  return { selection: null, draft: null, cursor: Math.max(0, resume) };
}

useTranscript.subscribe(({ shown, transcript }, previous) => {
  if (shown === previous.shown) return;
  if (!shown) return useTranscriptView.setState({ ...FRESH, script: null, search: null });
  const script = toScript(shown, shown === transcript ? listCuts(transcript) : []);
  const isSame =
    shown.assetId === previous.shown?.assetId && transcript?.timeline.sceneId === previous.transcript?.timeline.sceneId;
  useTranscriptView.setState((state) => ({
    ...(isSame ? carryOver(state, script) : FRESH),
    script,
    search: state.search && { ...state.search, passages: null },
  }));
});
