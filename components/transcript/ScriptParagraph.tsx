import { clsx } from "clsx";
import { memo, type ReactNode } from "react";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { finishCorrection, restore } from "@/lib/stores/transcript-commands";
import type { Cut } from "@/lib/timeline/cuts/joins";
import { wordKey } from "@/lib/timeline/follow-words";
import type { ScriptRow } from "@/lib/timeline/script";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { formatClock } from "@/lib/transcript/clock";
import { isDoubtful } from "@/lib/transcript/corrections";
import { joinWords } from "@/lib/transcript/word";
import styles from "./ScriptParagraph.module.css";

interface Props {
  row: ScriptRow;
  /** Given where the speaker changes. */
  speakerColour?: string;
  /** The places that are selected, or -1. */
  from: number;
  to: number;
  /** The place before which the cursor rests, or -1. */
  caret: number;
  isCorrecting: boolean;
  spoken?: TimelineWord;
  found: ReadonlySet<TimelineWord>;
  activeMatch?: TimelineWord[];
  /** The keys of the words whose cut is on its way. */
  cutting: ReadonlySet<string>;
}

export const ScriptParagraph = memo(function ScriptParagraph(props: Props) {
  const { row, speakerColour, from, to, caret, isCorrecting, spoken, found, activeMatch, cutting } = props;
  const { view } = useOpenProject();
  const language = row.words[0]?.language;
  const pieces: ReactNode[] = [];
  const addCuts = (at: number, hasSpace: boolean) => {
    for (const { position, cut } of row.cuts) {
      if (position === at) pieces.push(<StruckCut key={cut.id} cut={cut} />, hasSpace ? " " : "");
    }
  };
  addCuts(0, true);
  for (const [position, word] of row.words.entries()) {
    const place = row.first + position;
    const next = row.words[position + 1];
    const isSelected = place >= from && place <= to;
    const hasSpace = next?.spaceBefore ?? word.spaceBefore;
    const match = found.has(word) && (activeMatch?.includes(word) ? styles.activeMatch : styles.match);
    if (isSelected && isCorrecting) {
      if (place < to) continue;
      pieces.push(<DraftField key="draft" original={joinWords(row.words.slice(from - row.first, position + 1))} />);
    } else {
      const classes = clsx(isDoubtful(word) && styles.doubtful, word.filler && styles.filler, match);
      pieces.push(
        <span
          key={position}
          data-place={place}
          lang={word.language === language ? undefined : word.language}
          data-selected={isSelected || undefined}
          data-cutting={(cutting.size > 0 && cutting.has(wordKey(word))) || undefined}
          data-caret={place === caret || undefined}
          aria-current={word === spoken ? "time" : undefined}
          title={isDoubtful(word) ? "Possibly misheard. Double-click to correct it." : undefined}
          className={classes || undefined}
        >
          {word.text}
        </span>,
      );
    }
    // A highlight runs on over the space between two of its words.
    const gap = next && (isSelected && place < to ? styles.selectedGap : found.has(next) && match);
    if (hasSpace)
      pieces.push(
        gap ? (
          <span key={`after ${position}`} className={gap}>
            {" "}
          </span>
        ) : (
          " "
        ),
      );
    addCuts(position + 1, hasSpace);
  }

  return (
    <div className={styles.paragraph}>
      <div className={styles.heading}>
        {speakerColour && (
          <button
            type="button"
            tabIndex={-1}
            title="Name the speakers"
            style={{ color: speakerColour }}
            onClick={() => view.setState({ showsRecordings: true })}
          >
            <bdi>{row.speaker}</bdi>
          </button>
        )}
        <time>{formatClock(row.start)}</time>
      </div>
      <p dir="auto" lang={language}>
        {pieces}
      </p>
    </div>
  );
});

/** Of a longer cut, only both ends are shown. */
const CUT_END_WORDS = 12;

/** A real button cannot wrap across lines. The keyboard restores from the selection's bar. */
function StruckCut({ cut }: { cut: Cut }) {
  const open = useOpenProject();
  const { words } = cut;
  const text =
    words.length > 3 * CUT_END_WORDS
      ? `${joinWords(words.slice(0, CUT_END_WORDS))} … ${joinWords(words.slice(-CUT_END_WORDS))}`
      : joinWords(words);
  const seconds = `${cut.duration.toFixed(1)} s`;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: see above.
    <del
      className={text ? styles.cut : styles.pause}
      title={`Click to restore ${seconds}`}
      onPointerDown={(event) => event.stopPropagation()}
      onClick={({ detail }) => detail === 1 && restore(open, [cut])}
    >
      {text || seconds}
    </del>
  );
}

function DraftField({ original }: { original: string }) {
  const open = useOpenProject();
  const draft = useTranscriptView((state) => state.draft ?? "");
  const cancel = () => open.view.setState({ draft: null });
  return (
    <textarea
      ref={focusAndSelect}
      aria-label="Correction"
      className={styles.draft}
      rows={1}
      value={draft}
      onChange={({ target }) => open.view.setState({ draft: target.value })}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (relatedTarget?.closest("[data-correction]")) currentTarget.focus();
        else if (document.hasFocus()) draft === original ? cancel() : void finishCorrection(open);
      }}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        event.preventDefault();
        if (event.key === "Enter") void finishCorrection(open, event.ctrlKey || event.metaKey);
        else cancel();
        event.currentTarget.closest<HTMLElement>("[role=application]")?.focus();
      }}
    />
  );
}

function focusAndSelect(field: HTMLTextAreaElement | null) {
  field?.focus();
  field?.select();
}
