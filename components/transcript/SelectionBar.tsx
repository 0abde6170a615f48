import { Copy, Ellipsis, Focus, Pencil, Play, RefreshCw, Scissors, Undo2 } from "lucide-react";
import { type MouseEvent, type RefObject, useMemo, useState } from "react";
import { Button, IconButton } from "@/components/ui/Button";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { count } from "@/lib/agent/wording";
import * as actions from "@/lib/stores/transcript-actions";
import { type Selection, spanOf, useTranscriptView } from "@/lib/stores/transcript-view";
import { cutsAt, type Script, wordsOf } from "@/lib/timeline/script";
import { findPhrase } from "@/lib/transcript/search";
import { joinWords } from "@/lib/transcript/word";
import { RetranscribeForm } from "./RetranscribeForm";
import type { ScriptHandle } from "./ScriptText";
import styles from "./SelectionBar.module.css";

interface Props {
  script: Script;
  text: RefObject<ScriptHandle | null>;
}

/** What can be done with the selected words. */
export function SelectionBar({ script, text }: Props) {
  const selection = useTranscriptView((state) => state.selection);
  const isCorrecting = useTranscriptView((state) => state.draft !== null);
  const [redoing, setRedoing] = useState<Selection | null>(null);
  if (!selection) return null;

  /** The keyboard goes back to the text, where Space and undo work. */
  const andReturn = (action: () => unknown) => () => {
    action();
    text.current?.focus();
  };
  if (isCorrecting) return <CorrectionBar script={script} selection={selection} andReturn={andReturn} />;
  if (redoing === selection) return <RetranscribeForm onClose={andReturn(() => setRedoing(null))} />;

  const isTimeline = !script.transcript.assetId;
  const cuts = cutsAt(script, spanOf(selection));
  return (
    <fieldset aria-label="Selection" className={styles.bar} onClickCapture={passDoubleClick}>
      {isTimeline && (
        <Button
          variant="ghost"
          icon={Scissors}
          title="Cut from the video (Delete)"
          onClick={andReturn(actions.cutSelection)}
        >
          Cut
        </Button>
      )}
      <Button variant="ghost" icon={Pencil} title="Correct the text (Enter)" onClick={actions.beginCorrection}>
        Correct
      </Button>
      {isTimeline && (
        <Button variant="ghost" icon={Focus} title="Make a new scene of this" onClick={actions.keepSelection}>
          Keep only
        </Button>
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="More for the selection" />}>
        {isTimeline && (
          <MenuItem icon={Play} onSelect={actions.playSelection}>
            Play
          </MenuItem>
        )}
        <MenuItem icon={Copy} onSelect={actions.copySelection}>
          Copy
        </MenuItem>
        <MenuItem icon={RefreshCw} onSelect={() => setRedoing(selection)}>
          Transcribe again…
        </MenuItem>
        {cuts.length > 0 && (
          <MenuItem icon={Undo2} onSelect={() => actions.restore(cuts)}>
            Restore {count(cuts.length, "cut")}
          </MenuItem>
        )}
      </Menu>
    </fieldset>
  );
}

/** The first half of a double click on a word brings up this bar, perhaps with Cut right under the pointer. */
function passDoubleClick(event: MouseEvent) {
  if (event.detail < 2) return;
  event.stopPropagation();
  actions.beginCorrection();
}

interface CorrectionProps {
  script: Script;
  selection: Selection;
  andReturn(action: () => unknown): () => void;
}

function CorrectionBar({ script, selection, andReturn }: CorrectionProps) {
  const places = useMemo(
    () => findPhrase(script.transcript.words, joinWords(wordsOf(script, spanOf(selection)))).length,
    [script, selection],
  );
  return (
    // The field keeps the focus, because losing it saves the correction.
    <fieldset aria-label="Correction actions" className={styles.bar} onMouseDown={(event) => event.preventDefault()}>
      <Button variant="primary" title="Enter" onClick={andReturn(() => actions.finishCorrection())}>
        Correct
      </Button>
      {places > 1 && (
        <Button variant="ghost" title="Ctrl+Enter" onClick={andReturn(() => actions.finishCorrection(true))}>
          Correct all {places}
        </Button>
      )}
      <Button variant="ghost" title="Esc" onClick={andReturn(() => useTranscriptView.setState({ draft: null }))}>
        Cancel
      </Button>
    </fieldset>
  );
}
