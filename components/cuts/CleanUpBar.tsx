import { ChevronDown, ChevronUp, WandSparkles, X } from "lucide-react";
import { type RefObject, useEffect, useRef } from "react";
import { useStore } from "zustand";
import type { CardProps } from "@/components/chat/card";
import { useIsRunning, useOpenProject, useProject } from "@/components/shell/project-context";
import type { ScriptHandle } from "@/components/transcript/ScriptText";
import viewStyles from "@/components/transcript/TranscriptView.module.css";
import { Button, IconButton } from "@/components/ui/Button";
import { Checkbox, Select } from "@/components/ui/Field";
import { Hint, Row } from "@/components/ui/Layout";
import type { CleanUpFound } from "@/lib/agent/tools/cuts/clean-up";
import { count, formatLength } from "@/lib/results/wording";
import { APPLYING, applyCleanUp, beginCleanUp } from "@/lib/stores/clean-up";
import type { MarkKind } from "@/lib/timeline/cuts/find-marks";
import styles from "./CleanUpBar.module.css";

const PAUSE_SECONDS = [0.5, 0.75, 1, 1.5, 2, 3];

export function CleanUpButton() {
  const open = useOpenProject();
  const isOpen = useStore(open.cleanUp.state, (state) => state.isOpen);
  const hasWords = useProject(({ transcript }) => (transcript?.words.length ?? 0) > 0);
  return (
    <Button
      icon={WandSparkles}
      title="Mark fillers, pauses and retakes"
      className={styles.button}
      aria-pressed={isOpen}
      disabled={!hasWords}
      onClick={() => (isOpen ? open.cleanUp.close() : beginCleanUp(open))}
    >
      Clean up
    </Button>
  );
}

export function CleanUpCard({ data }: CardProps<CleanUpFound>) {
  const open = useOpenProject();
  return (
    <Row spread wrap>
      <p>Found {data.found}.</p>
      <Button icon={WandSparkles} onClick={() => beginCleanUp(open, data.longerThan)}>
        Review in the transcript
      </Button>
    </Row>
  );
}

interface Props {
  text: RefObject<ScriptHandle | null>;
}

/** What Clean up has marked in the text, and the button that cuts it. */
export function CleanUpBar(props: Props) {
  return useStore(useOpenProject().cleanUp.state, (state) => state.isOpen) ? <Marked {...props} /> : null;
}

function Marked({ text }: Props) {
  const open = useOpenProject();
  const { cleanUp } = open;
  const { found, marks, saved, skipped, longerThan, isStale } = useStore(cleanUp.state);
  const isApplying = useIsRunning(APPLYING);
  const isUntimed = found?.transcript.words.every(({ measured }) => !measured);
  const ticked = marks.filter((mark) => mark.ticked).length;
  const bar = useRef<HTMLFieldSetElement>(null);
  useEffect(() => bar.current?.focus(), []);

  const andReturn = (action: () => unknown) => () => {
    action();
    text.current?.focus();
  };
  const box = (kind: MarkKind, suffix = "") => (
    <Checkbox checked={!skipped.includes(kind)} onChange={({ target }) => cleanUp.switchKind(kind, target.checked)}>
      {count(found?.marks.filter((mark) => mark.kind === kind).length ?? 0, kind) + suffix}
    </Checkbox>
  );
  return (
    <fieldset
      ref={bar}
      tabIndex={-1}
      aria-label="Clean up"
      className={`${viewStyles.strip} ${styles.bar}`}
      onKeyDown={(event) => {
        if (event.key === "Escape") andReturn(() => cleanUp.close())();
        else if (event.key.toLowerCase() === "m") andReturn(() => text.current?.goToMark(event.shiftKey ? -1 : 1))();
      }}
    >
      <div className={styles.kinds}>
        {box("filler")}
        {box("retake")}
        <Row gap={1}>
          {box("pause", " over")}
          <Select
            aria-label="Shortest pause to shorten"
            className={styles.length}
            value={longerThan}
            onChange={({ target }) => cleanUp.open(Number(target.value))}
          >
            {[...new Set([...PAUSE_SECONDS, longerThan])].map((seconds) => (
              <option key={seconds} value={seconds}>
                {seconds} s
              </option>
            ))}
          </Select>
        </Row>
      </div>
      {isUntimed && <Hint>This transcript has no word times, so fillers and retakes cannot be cut.</Hint>}
      <Row gap={1}>
        <output className={styles.saved}>
          {marks.length === 0 ? "Nothing is marked" : `Saves ${formatLength(saved)}`}
        </output>
        {([-1, 1] as const).map((direction) => (
          <IconButton
            key={direction}
            small
            icon={direction < 0 ? ChevronUp : ChevronDown}
            label={direction < 0 ? "Previous mark" : "Next mark"}
            title={direction < 0 ? "Previous mark (Shift+M)" : "Next mark (M)"}
            disabled={marks.length === 0}
            onClick={() => text.current?.goToMark(direction)}
          />
        ))}
        <Button
          variant="primary"
          disabled={ticked === 0 || isStale || isApplying}
          onClick={andReturn(() => applyCleanUp(open))}
        >
          Apply {ticked.toLocaleString("en")} of {marks.length.toLocaleString("en")}
        </Button>
        <IconButton small icon={X} label="Close Clean up" onClick={andReturn(() => cleanUp.close())} />
      </Row>
    </fieldset>
  );
}
