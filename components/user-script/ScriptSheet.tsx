import { X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useIsRunning, useOpenProject } from "@/components/shell/project-context";
import { Button, IconButton } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { importScript } from "@/lib/agent/tools/captions/import-script";
import type { ImportedScript } from "@/lib/project/actions/import-script";
import { closeScriptSheet, useScriptSheet } from "@/lib/stores/script-sheet";
import { ScriptForm } from "./ScriptForm";
import styles from "./ScriptSheet.module.css";
import { UnsaidList } from "./UnsaidList";

/** At the foot of the panel and under every tab, so that its report can be read beside the transcript. */
export function ScriptSheet() {
  const { key } = useOpenProject();
  const request = useScriptSheet((state) => state.request);
  return request?.project === key ? <Sheet assetId={request.assetId} /> : null;
}

/** A menu's item is gone by now. The view that had the menu then takes the keys, such as the one for undo. */
function giveFocusBack(opener: Element | null): void {
  const view = document.querySelector('[role="tabpanel"][data-state="active"] > [tabindex]');
  const target = opener?.isConnected && opener !== document.body ? opener : view;
  if (target instanceof HTMLElement) target.focus();
}

function Sheet({ assetId }: { assetId?: string }) {
  const [report, setReport] = useState<ImportedScript>();
  const isBusy = useIsRunning(importScript.name);
  const opener = useRef(document.activeElement);
  useEffect(() => () => giveFocusBack(opener.current), []);
  return (
    // Its progress and its questions show in its place. It stays mounted, so that a refusal loses no text.
    <section
      aria-label="Import a script"
      hidden={isBusy}
      className={styles.sheet}
      onKeyDown={({ key }) => key === "Escape" && closeScriptSheet()}
    >
      <Row spread>
        <h2>Import a script or subtitles</h2>
        <IconButton small icon={X} label="Close" onClick={closeScriptSheet} />
      </Row>
      {report ? (
        <>
          <Notice tone="success">{report.summary}</Notice>
          <UnsaidList unsaid={report.unsaid} />
          <Row>
            <Button autoFocus onClick={closeScriptSheet}>
              Done
            </Button>
          </Row>
        </>
      ) : (
        <ScriptForm assetId={assetId} onDone={setReport} />
      )}
    </section>
  );
}
