import { Play } from "lucide-react";
import { useStore } from "zustand";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { nameOf } from "@/components/transcript/token-name";
import { IconButton } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { formatLength } from "@/lib/results/wording";
import { markAt, playSelectedMark } from "@/lib/stores/mark-commands";
import type { Mark } from "@/lib/timeline/cuts/find-marks";
import { formatClock } from "@/lib/transcript/clock";
import { totalLength } from "@/lib/transcript/ranges";
import styles from "./MarkBox.module.css";

const NAMES = { filler: "Filler", pause: "Pause", retake: "Retake" };

export const describeMark = ({ kind, remark, ranges }: Mark): string =>
  `${remark ?? NAMES[kind]}, saves ${formatLength(totalLength(ranges))}`;

/** The tick box of one of Clean up's marks, in the text. The keyboard ticks with T, and so stays in the text. */
export function MarkBox({ mark }: { mark: Mark }) {
  const { cleanUp } = useOpenProject();
  const [first] = mark.tokens;
  return (
    <input
      type="checkbox"
      tabIndex={-1}
      aria-label={`${NAMES[mark.kind]} at ${formatClock(first.start)}: ${nameOf(first)}`}
      title={describeMark(mark)}
      className={styles.box}
      checked={mark.ticked}
      onChange={({ target }) => {
        void cleanUp.tick(mark, target.checked);
        target.closest<HTMLElement>("[role=application]")?.focus({ preventScroll: true });
      }}
    />
  );
}

/** Why the selected words are marked, if they are. */
export function SelectedMark() {
  const open = useOpenProject();
  const marksAt = useStore(open.cleanUp.state, (state) => state.marksAt);
  const mark = useTranscriptView(({ script, selection }) => markAt(script, selection, marksAt));
  if (!mark) return null;
  return (
    <Row spread className={styles.selected}>
      <Checkbox title="T" checked={mark.ticked} onChange={({ target }) => open.cleanUp.tick(mark, target.checked)}>
        {describeMark(mark)}
      </Checkbox>
      <IconButton small icon={Play} label="Play it in context" onClick={() => playSelectedMark(open)} />
    </Row>
  );
}
