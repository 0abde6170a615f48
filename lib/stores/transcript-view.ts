import { createStore, type StoreApi } from "zustand/vanilla";
import type { Side } from "@/lib/project/actions/move";
import type { ProjectSession } from "@/lib/project/session";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { findWordless } from "@/lib/timeline/cuts/wordless";
import type { Transcript } from "@/lib/timeline/projection";
import { findAgain, type Script, type Span, toScript } from "@/lib/timeline/script";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { Token } from "@/lib/timeline/tokens";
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

/** What waits to be pasted, and the timeline on which it was selected. */
export interface Lifted {
  tokens: readonly Token[];
  seen: TimelineSnapshot;
  keys: ReadonlySet<string>;
}

/** Where moved words go. */
export interface Drop {
  place: number;
  side: Side;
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
  /** The keys of the tokens whose cut is on its way, and of those whose move is. */
  cutting: ReadonlySet<string>;
  moving: ReadonlySet<string> | null;
  lifted: Lifted | null;
  /** Set while the selection is dragged over a place that it can go to. */
  drop: Drop | null;
  /** The id of the cut whose edges are being nudged. */
  adjusting: string | null;
  /** For a screen reader, about something that took the selection away. */
  said: string;
  /** By key, the places of a replacement that the user has ticked or unticked. */
  ticks: ReadonlyMap<string, boolean>;
  showsCuts: boolean;
  showsPauses: boolean;
  showsRecordings: boolean;
  /** The speaker whose name is about to get the keyboard. */
  renaming: string | null;
  /** The row at the top when the view was last left. */
  topRow: number | null;
}

const FRESH = { selection: null, cursor: 0, draft: null, topRow: null, lifted: null, drop: null, adjusting: null };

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
    adjusting: null,
    said: "",
  }));
}

export function selectSpan(view: View, { from, to }: Span): void {
  view.setState({ selection: { anchor: from, focus: to }, cursor: to, draft: null, adjusting: null, said: "" });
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
  const follow = (place: number) => old?.tokens[place] && findAgain(script, old.tokens[place]);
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
  return { selection: null, draft: null, cursor: Math.max(0, Math.min(resume, script.tokens.length - 1)) };
}

/** The Transcript view's state, which follows the project's words and outlasts a visit to another tab. */
export function createTranscriptView(session: ProjectSession, cleanUp: StoreApi<{ isOpen: boolean }>): View {
  const view = createStore<TranscriptViewState>(() => ({
    ...FRESH,
    shown: {},
    script: null,
    search: null,
    cutting: new Set(),
    ticks: new Map(),
    moving: null,
    said: "",
    showsCuts: true,
    showsPauses: true,
    showsRecordings: false,
    renaming: null,
  }));
  let last: { transcript: Transcript | null; subject: string; showsCuts?: boolean; showsPauses?: boolean } = {
    transcript: null,
    subject: "",
  };

  function update(): void {
    const { project, words, transcript: timeline } = session.state.getState();
    const { shown, showsCuts } = view.getState();
    const showsPauses = view.getState().showsPauses || cleanUp.getState().isOpen;
    const { assetId, translation } = shown;
    const asset = project.assets.find(({ id }) => id === assetId);
    if (assetId && (!asset || (translation && !words?.translations.has(assetId))))
      return void view.setState({ shown: {} });
    const transcript = asset && words ? session.transcripts.ofAsset(words, asset, translation) : timeline;
    if (transcript === last.transcript && showsCuts === last.showsCuts && showsPauses === last.showsPauses) return;
    const subject = JSON.stringify(asset ? [assetId, translation] : timeline?.timeline.sceneId);
    const isSame = subject === last.subject;
    last = { transcript, subject, showsCuts, showsPauses };
    if (!transcript) return void view.setState({ ...FRESH, script: null, search: null });
    const script = toScript(
      transcript,
      transcript === timeline && showsCuts ? listCuts(timeline) : [],
      transcript === timeline && showsPauses ? findWordless(timeline) : [],
    );
    view.setState((state) => ({
      ...(isSame ? carryOver(state, script) : FRESH),
      script,
      search: state.search && { ...state.search, passages: null },
    }));
  }

  const settings = ["shown", "showsCuts", "showsPauses"] as const;
  view.subscribe((now, before) => settings.some((key) => now[key] !== before[key]) && update());
  cleanUp.subscribe((now, before) => now.isOpen !== before.isOpen && update());
  const stop = session.state.subscribe((now, before) => now.playback === before.playback && update());
  session.signal.addEventListener("abort", stop);
  return view;
}
