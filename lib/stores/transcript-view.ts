import { createStore, type StoreApi } from "zustand/vanilla";
import type { ProjectSession } from "@/lib/project/session";
import { listCuts } from "@/lib/timeline/cuts/joins";
import type { Transcript } from "@/lib/timeline/projection";
import { findAgain, type Script, type Span, toScript } from "@/lib/timeline/script";
import type { TimeRange } from "@/lib/transcript/time-range";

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
  /** Null while the Replace field is closed. */
  replacement: string | null;
}

export interface TranscriptViewState {
  /** The asset that the view was turned to, in place of the timeline, and whether to its translation. */
  shown: { assetId?: string; translation?: boolean };
  script: Script | null;
  selection: Selection | null;
  /** Where the keyboard goes on from when nothing is selected. */
  cursor: number;
  /** The text being typed in place of the selection. */
  draft: string | null;
  /** Null while the search bar is closed. */
  search: Search | null;
  /** The keys of the words whose cut is on its way. */
  cutting: ReadonlySet<string>;
  /** By key, the places of a replacement that the user has ticked or unticked. */
  ticks: ReadonlyMap<string, boolean>;
  showsCuts: boolean;
  showsRecordings: boolean;
  /** The row at the top when the view was last left. */
  topRow: number | null;
}

const FRESH = { selection: null, cursor: 0, draft: null, topRow: null };

type View = StoreApi<TranscriptViewState>;

export const selectedSpan = ({ anchor, focus }: Selection): Span => ({
  from: Math.min(anchor, focus),
  to: Math.max(anchor, focus),
});

/** Selects one word, or stretches the selection to it. */
export function selectWord(view: View, place: number, extend = false): void {
  view.setState(({ selection, cursor }) => ({
    selection: { anchor: extend ? (selection?.anchor ?? cursor) : place, focus: place },
    cursor: place,
    draft: null,
  }));
}

export function selectSpan(view: View, { from, to }: Span): void {
  view.setState({ selection: { anchor: from, focus: to }, cursor: to, draft: null });
}

export function clearSelection(view: View): void {
  view.setState({ selection: null, draft: null });
}

export function updateSearch(view: View, change: Partial<Search>): void {
  view.setState(({ search }) => ({
    search: { query: "", step: 0, byMeaning: false, passages: null, replacement: null, ...search, ...change },
    ...(change.query !== undefined && { ticks: new Map() }),
  }));
}

/** The same words stay selected through an edit. When either end is gone, nothing is, so Delete cannot hit others. */
function carryOver({ script: old, selection, cursor, draft }: TranscriptViewState, script: Script) {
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
  const resume = selection ? selectedSpan(selection).from : (follow(cursor) ?? cursor);
  return { selection: null, draft: null, cursor: Math.max(0, Math.min(resume, script.words.length - 1)) };
}

/** The Transcript view's state, which follows the project's words and outlasts a visit to another tab. */
export function createTranscriptView(session: ProjectSession): View {
  const view = createStore<TranscriptViewState>(() => ({
    ...FRESH,
    shown: {},
    script: null,
    search: null,
    cutting: new Set(),
    ticks: new Map(),
    showsCuts: true,
    showsRecordings: false,
  }));
  let last: { transcript: Transcript | null; subject: string; showsCuts?: boolean } = { transcript: null, subject: "" };

  function update(): void {
    const { project, words, transcript: timeline } = session.state.getState();
    const { shown, showsCuts } = view.getState();
    const { assetId, translation } = shown;
    const asset = project.assets.find(({ id }) => id === assetId);
    if (assetId && (!asset || (translation && !words?.translations.has(assetId))))
      return void view.setState({ shown: {} });
    const transcript = asset && words ? session.transcripts.ofAsset(words, asset, translation) : timeline;
    if (transcript === last.transcript && showsCuts === last.showsCuts) return;
    const subject = JSON.stringify(asset ? [assetId, translation] : timeline?.timeline.sceneId);
    const isSame = subject === last.subject;
    last = { transcript, subject, showsCuts };
    if (!transcript) return void view.setState({ ...FRESH, script: null, search: null });
    const script = toScript(transcript, transcript === timeline && showsCuts ? listCuts(timeline) : []);
    view.setState((state) => ({
      ...(isSame ? carryOver(state, script) : FRESH),
      script,
      search: state.search && { ...state.search, passages: null },
    }));
  }

  view.subscribe((now, before) => (now.shown !== before.shown || now.showsCuts !== before.showsCuts) && update());
  const stop = session.state.subscribe((now, before) => now.playback === before.playback && update());
  session.signal.addEventListener("abort", stop);
  return view;
}
