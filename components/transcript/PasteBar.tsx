import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { paste } from "@/lib/stores/move-commands";
import type { Lifted } from "@/lib/stores/transcript-view";
import { tokenKey } from "@/lib/timeline/tokens";
import styles from "./SelectionBar.module.css";
import { describeTokens } from "./token-name";

interface Props {
  lifted: Lifted;
  andReturn(action: () => unknown): () => void;
}

/** Stands in for the selection's bar between Ctrl+X and the paste. */
export function PasteBar({ lifted, andReturn }: Props) {
  const open = useOpenProject();
  const hasTarget = useTranscriptView(({ script, selection }) => {
    const token = selection && script?.tokens[selection.focus];
    return token ? !lifted.keys.has(tokenKey(token)) : false;
  });
  return (
    <fieldset aria-label="Move" className={styles.bar}>
      <p className={styles.caption}>
        Moving {describeTokens(lifted.tokens).toLowerCase()}. {hasTarget ? "" : "Click where it goes."}
      </p>
      <Row gap={1} className={styles.buttons}>
        <Button variant="primary" title="Ctrl+V" disabled={!hasTarget} onClick={andReturn(() => paste(open, "before"))}>
          Paste before
        </Button>
        <Button
          variant="secondary"
          title="Ctrl+Shift+V"
          disabled={!hasTarget}
          onClick={andReturn(() => paste(open, "after"))}
        >
          Paste after
        </Button>
        <Button variant="ghost" title="Esc" onClick={andReturn(() => open.view.setState({ lifted: null }))}>
          Cancel
        </Button>
      </Row>
    </fieldset>
  );
}
