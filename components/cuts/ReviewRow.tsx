import { clsx } from "clsx";
import { Play } from "lucide-react";
import { memo } from "react";
import { IconButton } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { formatLength } from "@/lib/agent/tools/cuts/review";
import { useEditorStore } from "@/lib/stores/editor";
import { notifyError } from "@/lib/stores/view";
import type { Suggestion } from "@/lib/timeline/cuts/suggestion";
import { formatClock } from "@/lib/transcript/clock";
import styles from "./ReviewRow.module.css";

/** What applying the list does to a row. */
export type Effect = "cut" | "restore" | "keep" | "mark";

interface Props {
  item: Suggestion;
  index: number;
  effect: Effect;
  /** Absent once the list no longer matches the timeline, when its times would play something else. */
  onTick?(index: number, ticked: boolean): void;
}

/** Enough of what is said on both sides to judge a join by ear. */
const LEAD_SECONDS = 1;

function play({ start, end }: Suggestion, effect: Effect): void {
  const lead = effect === "keep" ? 0 : LEAD_SECONDS;
  // What was cut is not there to be played, so its join is.
  const last = effect === "restore" ? start : end;
  useEditorStore
    .getState()
    .editor?.play({ start: Math.max(0, start - lead), end: last + lead })
    .catch(notifyError);
}

export const ReviewRow = memo(function ReviewRow({ item, index, effect, onTick }: Props) {
  const { start, end, before, text, after, ticked, remark } = item;
  const clock = formatClock(start);
  const length = formatLength(end - start);
  const name = `${text || "pause"} at ${clock}`;
  const Target = ticked && effect === "cut" ? "del" : "mark";
  return (
    <div className={styles.row}>
      <Checkbox
        aria-label={name}
        checked={ticked}
        disabled={!onTick}
        onChange={({ target }) => onTick?.(index, target.checked)}
      />
      <div className={styles.body}>
        <p dir="auto" className={styles.words}>
          {before}{" "}
          <Target className={clsx(styles.target, ticked && styles[effect], !text && styles.pause)}>
            {text || "pause"}
          </Target>{" "}
          {after}
        </p>
        <p className={styles.facts}>
          {[clock, effect !== "mark" && (effect === "cut" ? `saves ${length}` : length), remark]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      {onTick && <IconButton small icon={Play} label={`Play ${name}`} onClick={() => play(item, effect)} />}
    </div>
  );
});
