import { Copy, Ellipsis, Focus, Pencil, Play, RefreshCw, Scissors, Undo2 } from "lucide-react";
import { type MouseEvent, type RefObject, useState } from "react";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { Button, IconButton } from "@/components/ui/Button";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { count } from "@/lib/results/wording";
import * as commands from "@/lib/stores/transcript-commands";
import { type Selection, selectedSpan } from "@/lib/stores/transcript-view";
import { cutsAt, type Script } from "@/lib/timeline/script";
import { PlaceList, useReplacement } from "./PlaceList";
import { RetranscribeForm } from "./RetranscribeForm";
import type { ScriptHandle } from "./ScriptText";
import styles from "./SelectionBar.module.css";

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
  if (!selection) return null;

  /** The keyboard goes back to the text, where Space and undo work. */
  const andReturn = (action: () => unknown) => () => {
    action();
    text.current?.focus();
  };
  if (isCorrecting) return <CorrectionBar andReturn={andReturn} />;
  if (redoing === selection) return <RetranscribeForm onClose={andReturn(() => setRedoing(null))} />;

  /** The first half of a double click on a word brings up this bar, perhaps with Cut right under the pointer. */
  function passDoubleClick(event: MouseEvent) {
    if (event.detail < 2) return;
    event.stopPropagation();
    commands.beginCorrection(open);
  }

  const isTimeline = !script.transcript.assetId;
  const cuts = cutsAt(script, selectedSpan(selection));
  return (
    <fieldset aria-label="Selection" className={styles.bar} onClickCapture={passDoubleClick}>
      {isTimeline && (
        <Button
          variant="ghost"
          icon={Scissors}
          title="Cut from the video (Delete)"
          onClick={andReturn(() => commands.cutSelection(open))}
        >
          Cut
        </Button>
      )}
      <Button
        variant="ghost"
        icon={Pencil}
        title="Correct the text (Enter)"
        onClick={() => commands.beginCorrection(open)}
      >
        Correct
      </Button>
      {isTimeline && (
        <Button
          variant="ghost"
          icon={Focus}
          title="Make a new scene of this"
          onClick={() => commands.keepSelection(open)}
        >
          Keep only
        </Button>
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="More for the selection" />}>
        {isTimeline && (
          <MenuItem icon={Play} onSelect={() => commands.playSelection(open)}>
            Play
          </MenuItem>
        )}
        <MenuItem icon={Copy} onSelect={() => commands.copySelection(open)}>
          Copy
        </MenuItem>
        <MenuItem icon={RefreshCw} onSelect={() => setRedoing(selection)}>
          Transcribe again…
        </MenuItem>
        {cuts.length > 0 && (
          <MenuItem icon={Undo2} onSelect={() => commands.restore(open, cuts)}>
            Restore {count(cuts.length, "cut")}
          </MenuItem>
        )}
      </Menu>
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
