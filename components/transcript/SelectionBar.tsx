import {
  ChevronsLeftRight,
  Copy,
  Ellipsis,
  Focus,
  ListPlus,
  type LucideIcon,
  Move,
  Pencil,
  Play,
  RefreshCw,
  Scissors,
  Undo2,
} from "lucide-react";
import { type MouseEvent, type RefObject, useState } from "react";
import { JoinBar } from "@/components/cuts/JoinBar";
import { SelectedMark } from "@/components/cuts/MarkBox";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { GiveToSpeaker } from "@/components/speakers/GiveToSpeaker";
import { Button, IconButton } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { count } from "@/lib/results/wording";
import { collectSelection } from "@/lib/stores/collection";
import { adjustNearestCut } from "@/lib/stores/join-commands";
import { liftSelection } from "@/lib/stores/move-commands";
import * as commands from "@/lib/stores/transcript-commands";
import { type Selection, selectedSpan } from "@/lib/stores/transcript-view";
import { cutsAt, type Script, wordsOf } from "@/lib/timeline/script";
import { PasteBar } from "./PasteBar";
import { PlaceList, useReplacement } from "./PlaceList";
import { RetranscribeForm } from "./RetranscribeForm";
import type { ScriptHandle } from "./ScriptText";
import styles from "./SelectionBar.module.css";
import { describeSpan } from "./token-name";

interface Props {
  script: Script;
  text: RefObject<ScriptHandle | null>;
}

/** What can be done with the selected words. */
export function SelectionBar({ script, text }: Props) {
  const open = useOpenProject();
  const selection = useTranscriptView((state) => state.selection);
  const isCorrecting = useTranscriptView((state) => state.draft !== null);
  const [redoing, setRedoing] = useState<Selection | null>(null);
  const lifted = useTranscriptView((state) => state.lifted);
  const adjusting = useTranscriptView((state) => state.adjusting);

  /** The keyboard goes back to the text, where Space and undo work. */
  const andReturn = (action: () => unknown) => () => {
    action();
    text.current?.focus();
  };
  if (adjusting) return <JoinBar id={adjusting} text={text} />;
  if (lifted && !isCorrecting) return <PasteBar lifted={lifted} andReturn={andReturn} />;
  if (!selection) return null;
  if (isCorrecting) return <CorrectionBar andReturn={andReturn} />;
  if (redoing === selection) return <RetranscribeForm onClose={andReturn(() => setRedoing(null))} />;

  /** The first half of a double click on a word brings up this bar, perhaps with Cut right under the pointer. */
  function passDoubleClick(event: MouseEvent) {
    if (event.detail < 2) return;
    event.stopPropagation();
    commands.beginCorrection(open);
  }

  const isTimeline = !script.transcript.assetId;
  const span = selectedSpan(selection);
  const cuts = cutsAt(script, span);
  const hasWords = wordsOf(script, span).length > 0;
  const action = (icon: LucideIcon, label: string, title: string, onClick: () => unknown) => (
    <Button variant="ghost" icon={icon} title={title} onClick={onClick}>
      {label}
    </Button>
  );
  return (
    <fieldset aria-label="Selection" className={styles.bar} onClickCapture={passDoubleClick}>
      <SelectedMark />
      <Row spread>
        <p className={styles.caption}>{describeSpan(script, span)}</p>
        {hasWords && <GiveToSpeaker />}
      </Row>
      <div className={styles.buttons}>
        {isTimeline &&
          action(
            Scissors,
            "Cut",
            "Cut from the video (Delete)",
            andReturn(() => commands.cutSelection(open)),
          )}
        {hasWords && action(Pencil, "Correct", "Correct the text (Enter)", () => commands.beginCorrection(open))}
        {isTimeline &&
          action(
            Move,
            "Move",
            "Move it, with the video (Ctrl+X, or drag it)",
            andReturn(() => liftSelection(open)),
          )}
        {isTimeline &&
          hasWords &&
          action(
            ListPlus,
            "Collect",
            "Collect it for a new scene (C)",
            andReturn(() => collectSelection(open)),
          )}
        <Menu trigger={<IconButton icon={Ellipsis} label="More for the selection" />}>
          {isTimeline && (
            <>
              <MenuItem icon={Play} onSelect={() => commands.playSelection(open)}>
                Play
              </MenuItem>
              <MenuItem icon={Focus} onSelect={() => commands.keepSelection(open)}>
                Keep only…
              </MenuItem>
            </>
          )}
          <MenuItem icon={Copy} disabled={!hasWords} onSelect={() => commands.copySelection(open)}>
            Copy
          </MenuItem>
          <MenuItem icon={RefreshCw} disabled={!hasWords} onSelect={() => setRedoing(selection)}>
            Transcribe again…
          </MenuItem>
          {cuts.length > 0 && (
            <MenuItem icon={Undo2} onSelect={() => commands.restore(open, cuts)}>
              Restore {count(cuts.length, "cut")}
            </MenuItem>
          )}
          {cuts.length > 0 && (
            <MenuItem icon={ChevronsLeftRight} onSelect={() => adjustNearestCut(open)}>
              Adjust the cut…
            </MenuItem>
          )}
        </Menu>
      </div>
    </fieldset>
  );
}

function CorrectionBar({ andReturn }: { andReturn(action: () => unknown): () => void }) {
  const open = useOpenProject();
  const pending = useReplacement();
  const replacement = pending && pending.places.length > 1 ? pending : undefined;
  const isChanged = replacement && replacement.request.find !== replacement.request.replace;
  return (
    // The field keeps the focus, because losing it to anything but these saves the correction.
    <fieldset
      aria-label="Correction actions"
      className={styles.correction}
      onMouseDown={(event) => event.preventDefault()}
      data-correction
    >
      {isChanged && <PlaceList replacement={replacement} />}
      <div className={styles.buttons}>
        <Button variant="primary" title="Enter" onClick={andReturn(() => commands.finishCorrection(open))}>
          Correct
        </Button>
        {replacement && (
          <Button
            variant="ghost"
            title="Ctrl+Enter"
            disabled={replacement.request.only.length === 0}
            onClick={andReturn(() => commands.finishCorrection(open, true))}
          >
            Correct all {replacement.request.only.length}
          </Button>
        )}
        <Button variant="ghost" title="Esc" onClick={andReturn(() => open.view.setState({ draft: null }))}>
          Cancel
        </Button>
      </div>
    </fieldset>
  );
}
