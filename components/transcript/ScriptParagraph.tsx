import { clsx } from "clsx";
import { memo, type ReactNode } from "react";
import { MarkBox } from "@/components/cuts/MarkBox";
import { StruckCut } from "@/components/cuts/StruckCut";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { formatLength } from "@/lib/results/wording";
import type { MarksAt } from "@/lib/stores/clean-up";
import { beginRenaming } from "@/lib/stores/speaker-commands";
import { finishCorrection } from "@/lib/stores/transcript-commands";
import type { Drop } from "@/lib/stores/transcript-view";
import type { ScriptRow } from "@/lib/timeline/script";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { isWord, tokenKey } from "@/lib/timeline/tokens";
import { formatClock } from "@/lib/transcript/clock";
import { isDoubtful } from "@/lib/transcript/corrections";
import { joinWords } from "@/lib/transcript/word";
import styles from "./ScriptParagraph.module.css";
import { nameOf } from "./token-name";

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
  /** The keys of the tokens whose cut is on its way, and of those that are being moved. */
  cutting: ReadonlySet<string>;
  lifted: ReadonlySet<string> | null;
  drop?: Drop;
  /** The id of the cut whose edges are being nudged. */
  adjusting: string | null;
  /** Given while Clean up is open. */
  marksAt?: MarksAt;
}

export const ScriptParagraph = memo(function ScriptParagraph(props: Props) {
  const { row, speakerColour, from, to, caret, isCorrecting, spoken, found, activeMatch, cutting } = props;
  const { lifted, drop, adjusting, marksAt } = props;
  const open = useOpenProject();
  const language = row.words[0]?.language;
  const pieces: ReactNode[] = [];
  const addCuts = (at: number, hasSpace: boolean) => {
    for (const { position, cut } of row.cuts) {
      if (position === at)
        pieces.push(<StruckCut key={cut.id} cut={cut} isAdjusted={cut.id === adjusting} />, hasSpace ? " " : "");
    }
  };
  addCuts(0, true);
  for (const [position, token] of row.tokens.entries()) {
    const place = row.first + position;
    const next = row.tokens[position + 1];
    const word = isWord(token) ? token : undefined;
    const isSelected = place >= from && place <= to;
    const hasSpace = !word || (next ? !isWord(next) || next.spaceBefore : word.spaceBefore);
    const match = word && found.has(word) && (activeMatch?.includes(word) ? styles.activeMatch : styles.match);
    const key = tokenKey(token);
    const marks = marksAt?.(token) ?? [];
    const mark = marks.length > 0 ? (marks.some(({ ticked }) => ticked) ? "ticked" : "unticked") : undefined;
    if (isSelected && isCorrecting) {
      if (place < to) continue;
      const original = joinWords(row.tokens.slice(from - row.first, position + 1).filter(isWord));
      pieces.push(<DraftField key="draft" original={original} />);
    } else {
      const state = {
        "data-place": place,
        "data-selected": isSelected || undefined,
        "data-cutting": cutting.has(key) || undefined,
        "data-lifted": lifted?.has(key) || undefined,
        "data-drop": place === drop?.place ? drop.side : undefined,
        "data-caret": place === caret || undefined,
        "data-mark": mark,
      };
      const drawn = isWord(token) ? (
        <span
          key={position}
          {...state}
          lang={token.language === language ? undefined : token.language}
          aria-current={token === spoken ? "time" : undefined}
          title={isDoubtful(token) ? "Possibly misheard. Double-click to correct it." : undefined}
          className={clsx(isDoubtful(token) && styles.doubtful, token.filler && styles.filler, match) || undefined}
        >
          {token.text}
        </span>
      ) : (
        // Its label is drawn by the style, so that the paragraph's text is only what was said.
        <span
          key={position}
          {...state}
          role="img"
          aria-label={nameOf(token)}
          title={nameOf(token)}
          data-kind={token.kind}
          data-length={formatLength(token.end - token.start)}
          className={styles.wordless}
        />
      );
      const boxes = marks
        .filter(({ tokens }) => tokenKey(tokens[0]) === key)
        .map((own, index) => <MarkBox key={`${own.kind} ${index}`} mark={own} />);
      pieces.push(
        boxes.length === 0 ? (
          drawn
        ) : (
          <span key={`marked ${position}`} className={styles.marked}>
            {boxes}
            {drawn}
          </span>
        ),
      );
    }
    // A highlight runs on over the space between two of its words.
    const isMarkedGap = next && marksAt?.(next).some((own) => own.ticked && marks.includes(own));
    const isFoundGap = next && isWord(next) && found.has(next);
    const gap =
      next && (isSelected && place < to ? styles.selectedGap : isMarkedGap ? styles.markedGap : isFoundGap && match);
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
            title="Rename this speaker"
            style={{ color: speakerColour }}
            onClick={() => beginRenaming(open, row.speaker)}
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
