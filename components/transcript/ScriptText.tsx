import { LocateFixed } from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { useStore } from "zustand";
import { useOpenProject, useProject, useTranscriptView } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { collectSelection } from "@/lib/stores/collection";
import { adjustNearestCut } from "@/lib/stores/join-commands";
import { nextMark, playSelectedMark, toggleSelectedMark } from "@/lib/stores/mark-commands";
import { liftSelection, paste } from "@/lib/stores/move-commands";
import { goTo } from "@/lib/stores/run";
import { beginCorrection, copySelection, cutSelection, playSelection } from "@/lib/stores/transcript-commands";
import { clearSelection, selectedSpan, selectSpan, selectWord } from "@/lib/stores/transcript-view";
import { locateOnTimeline } from "@/lib/timeline/locate";
import { placeOf, rowAt, type Script, type ScriptRow, type Span, wordAtPlayhead } from "@/lib/timeline/script";
import { speakersOf } from "@/lib/timeline/script-speakers";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { isWord, type Token } from "@/lib/timeline/tokens";
import { isDoubtful } from "@/lib/transcript/corrections";
import { Announcer } from "./Announcer";
import { dragSelection } from "./drag-selection";
import { moveByKey } from "./move-by-key";
import { ScriptParagraph } from "./ScriptParagraph";
import styles from "./ScriptText.module.css";
import { speakerColour } from "./speaker-colour";
import type { Matches } from "./use-matches";
import { elementAt } from "./word-geometry";

export interface ScriptHandle {
  focus(): void;
  /** Scrolls a word into sight, if it is not: just far enough, or to the middle. */
  reveal(place: number, toMiddle?: boolean): void;
  revealCut(id: string): void;
  /** Moves the playhead to a word. */
  goToWord(place: number | undefined): void;
  goToDoubtful(): void;
  /** Selects the next of Clean up's marks (1), or the one before (-1). */
  goToMark(direction: 1 | -1): void;
}

interface Props {
  ref: Ref<ScriptHandle>;
  script: Script;
  matches: Matches;
  /** Floats over the foot of the text. */
  children: ReactNode;
}

/** A word this near the top, or under the floating bar at the foot, does not count as in sight. */
const MARGIN = { top: 8, bottom: 88 };

export function ScriptText({ ref, script, matches, children }: Props) {
  const { rows, tokens, transcript } = script;
  const open = useOpenProject();
  const { view, session } = open;
  const cutting = useTranscriptView((state) => state.cutting);
  const lifted = useTranscriptView((state) => state.lifted?.keys ?? state.moving);
  const drop = useTranscriptView((state) => state.drop);
  const adjusting = useTranscriptView((state) => state.adjusting);
  const marksAt = useStore(open.cleanUp.state, (state) =>
    state.isOpen && !transcript.assetId ? state.marksAt : undefined,
  );
  const selection = useTranscriptView((state) => state.selection);
  const caret = useTranscriptView((state) => (state.selection ? -1 : state.cursor));
  const isCorrecting = useTranscriptView((state) => state.draft !== null);
  const speakers = useMemo(() => speakersOf({ rows }), [rows]);
  const spoken = useProject(({ timeline, playback }) => wordAtPlayhead(transcript, timeline, playback.time));
  const isPlaying = useProject((state) => state.playback.playing);
  const [hasWandered, setWandered] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const helpId = useId();
  const span = selection && selectedSpan(selection);

  const handle: ScriptHandle = {
    focus: () => scroller.current?.focus(),
    reveal(place, toMiddle) {
      const root = scroller.current;
      const word = root && elementAt(root, place)?.getBoundingClientRect();
      if (!word) return list.current?.scrollToIndex(rowAt(script, place), { align: "center" });
      const { top, bottom } = root.getBoundingClientRect();
      const beyond = Math.min(0, word.top - top - MARGIN.top) + Math.max(0, word.bottom - bottom + MARGIN.bottom);
      if (beyond === 0) return;
      const glides = isPlaying && toMiddle && !matchMedia("(prefers-reduced-motion)").matches;
      root.scrollBy({
        top: toMiddle ? word.top - (2 * top + bottom) / 3 : beyond,
        behavior: glides ? "smooth" : "auto",
      });
    },
    revealCut(id) {
      const row = rows.find(({ cuts }) => cuts.some(({ cut }) => cut.id === id));
      const position = row?.cuts.find(({ cut }) => cut.id === id)?.position ?? 0;
      if (row) handle.reveal(row.first + Math.max(0, position - 1));
    },
    goToWord(place = -1) {
      const word = tokens[place];
      const { timeline } = session.state.getState();
      if (!word || !timeline) return;
      // Most of a file in use may be off the timeline, and a notice at every such word would be a nuisance.
      const isUsed = () => locateOnTimeline(timeline, word.assetId, { start: 0, end: Infinity }) !== undefined;
      if (transcript.assetId && locateOnTimeline(timeline, word.assetId, word) === undefined && isUsed()) return;
      setWandered(false);
      goTo(open, word, transcript.assetId);
    },
    goToDoubtful() {
      const { cursor, selection } = view.getState();
      const needsLook = (token: Token) => isWord(token) && isDoubtful(token);
      const ahead = tokens.findIndex((token, place) => place >= cursor + Number(!!selection) && needsLook(token));
      const place = ahead >= 0 ? ahead : tokens.findIndex(needsLook);
      if (place >= 0) goToSpan({ from: place, to: place });
    },
    goToMark(direction) {
      const next = nextMark(open, direction);
      if (next) goToSpan(next);
    },
  };
  useImperativeHandle(ref, () => handle);

  function goToSpan(span: Span) {
    selectSpan(view, span);
    handle.reveal(span.from, true);
    handle.goToWord(span.from);
  }

  function revealSpoken() {
    const place = spoken && placeOf(script, spoken);
    if (place !== undefined) handle.reveal(place, true);
  }

  // An edit also changes which word is under the playhead, but only a moving playhead may move the view.
  const followedTime = useRef(session.state.getState().playback.time);
  const follow = useEffectEvent((_word?: TimelineWord) => {
    const { time } = session.state.getState().playback;
    const isBusy = isPlaying && (hasWandered || isCorrecting || (span !== null && span.from < span.to));
    if (time !== followedTime.current && !isBusy) revealSpoken();
    followedTime.current = time;
  });
  useEffect(() => follow(spoken), [spoken]);
  useEffect(() => {
    followedTime.current = session.state.getState().playback.time;
    if (!isPlaying) setWandered(false);
  }, [isPlaying]);

  const resume = useEffectEvent(() => {
    const { topRow } = view.getState();
    if (topRow === null) revealSpoken();
    else list.current?.scrollToIndex(topRow);
  });
  useLayoutEffect(() => resume(), []);

  function onPointerDown(event: PointerEvent<HTMLElement>) {
    const target = event.target as HTMLElement;
    if (event.button !== 0 || target.closest("button, textarea, input")) return;
    if (target.closest("p")) {
      // Leaving the field is what saves a correction, so it must come before the selection moves.
      handle.focus();
      dragSelection(open, event, handle.goToWord);
    } else if (event.nativeEvent.offsetX > event.currentTarget.clientWidth) setWandered(isPlaying);
    else if (!isCorrecting) clearSelection(view);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.target !== event.currentTarget || event.altKey || tokens.length === 0) return;
    const { cursor } = view.getState();
    const moved = moveByKey(event, script, cursor);
    const key = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.key.toLowerCase()}`;
    if (moved !== undefined) {
      // The first step picks up the word that the cursor rests on.
      const place = selection || event.shiftKey || !/^arrow(left|right)$/.test(key) ? moved : cursor;
      selectWord(view, place, event.shiftKey);
      handle.reveal(place);
      if (!event.shiftKey && !isPlaying) handle.goToWord(place);
    } else if (key === "delete" || key === "backspace") void cutSelection(open);
    else if (key === "enter" || key === "f2") beginCorrection(open);
    else if (key === "escape") view.setState({ selection: null, draft: null, lifted: null, adjusting: null });
    else if (key === "mod+x") liftSelection(open);
    else if (key === "mod+v") void paste(open, event.shiftKey ? "after" : "before");
    else if (key === "c") void collectSelection(open);
    else if (key === "j") adjustNearestCut(open);
    else if (key === "m" && marksAt) handle.goToMark(event.shiftKey ? -1 : 1);
    else if (key === "t" && marksAt) toggleSelectedMark(open);
    else if (key === "p") playSelectedMark(open) || playSelection(open);
    else if (key === "n") handle.goToDoubtful();
    else if (key === "mod+c") copySelection(open);
    else if (key === "mod+a") selectSpan(view, { from: 0, to: tokens.length - 1 });
    else return;
    event.preventDefault();
  }

  function drawRow(row: ScriptRow, index: number) {
    const last = row.first + row.tokens.length - 1;
    const isSelected = span !== null && span.from <= last && span.to >= row.first;
    const isNear = (word?: TimelineWord) => word !== undefined && word.end >= row.start && word.start <= row.end;
    const showsSpeaker = speakers.length > 1 && row.speaker !== rows[index - 1]?.speaker;
    // A row gets only what concerns it, so that the others are not drawn again at every word.
    return (
      <ScriptParagraph
        key={row.key}
        row={row}
        speakerColour={showsSpeaker ? speakerColour(speakers, row.speaker) : undefined}
        from={isSelected ? Math.max(span.from, row.first) : -1}
        to={isSelected ? Math.min(span.to, last + 1) : -1}
        caret={caret >= row.first && caret <= last ? caret : -1}
        isCorrecting={isSelected && isCorrecting}
        spoken={isNear(spoken) ? spoken : undefined}
        found={matches.words}
        activeMatch={matches.active?.some(isNear) ? matches.active : undefined}
        cutting={cutting}
        lifted={lifted}
        drop={drop && drop.place >= row.first && drop.place <= last ? drop : undefined}
        adjusting={row.cuts.some(({ cut }) => cut.id === adjusting) ? adjusting : null}
        marksAt={marksAt}
      />
    );
  }

  return (
    <div className={styles.frame}>
      <div
        ref={scroller}
        role="application"
        aria-label="Transcript"
        aria-roledescription="transcript editor"
        aria-describedby={helpId}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is one widget, with keys of its own.
        tabIndex={0}
        className={styles.scroller}
        onPointerDown={onPointerDown}
        onDoubleClick={({ target }) => (target as HTMLElement).matches("[data-place]") && beginCorrection(open)}
        onKeyDown={onKeyDown}
        onWheel={() => setWandered(isPlaying)}
        onTouchMove={() => setWandered(isPlaying)}
      >
        <Virtualizer
          ref={list}
          data={rows}
          bufferSize={innerHeight / 2}
          keepMounted={span && isCorrecting ? [rowAt(script, span.from)] : undefined}
          onScrollEnd={() => view.setState({ topRow: list.current?.findItemIndex(list.current.scrollOffset + 1) })}
        >
          {drawRow}
        </Virtualizer>
      </div>
      <p id={helpId} hidden>
        Arrow keys move by word and line, or with Control by paragraph, and Shift selects. Space plays. Delete cuts the
        selection from the video. Enter corrects it. N finds the next doubtful word. Control X and then Control V move
        it, C collects it for a new scene, and P plays it. J adjusts the nearest cut. In Clean up, M finds the next mark
        and T ticks or unticks it.
      </p>
      <Announcer script={script} />
      <div className={styles.floating}>
        {hasWandered && (
          <Button
            small
            icon={LocateFixed}
            onClick={() => {
              setWandered(false);
              revealSpoken();
              handle.focus();
            }}
          >
            Follow playback
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}
