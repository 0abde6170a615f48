import { clsx } from "clsx";
import { Play } from "lucide-react";
import { memo } from "react";
import { useOpenProject } from "@/components/shell/project-context";
import { GONE, useQuote } from "@/components/transcript/Quoted";
import { IconButton } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import type { Editor } from "@/lib/opencut/editor";
import type { ReviewItem } from "@/lib/project/review";
import { formatLength } from "@/lib/results/wording";
import { notifyError } from "@/lib/stores/view";
import { formatClock } from "@/lib/transcript/clock";
import styles from "./ReviewRow.module.css";

/** What applying the list does to a row. */
export type Effect = "cut" | "restore" | "keep" | "mark";

interface Props {
  item: ReviewItem;
  index: number;
  effect: Effect;
  /** Absent once the list no longer matches the timeline, when its times would play something else. */
  onTick?(index: number, ticked: boolean): void;
}

/** Enough of what is said on both sides to judge a join by ear. */
const LEAD_SECONDS = 1;

function play(editor: Editor, { start, end }: ReviewItem, effect: Effect): void {
  const lead = effect === "keep" ? 0 : LEAD_SECONDS;
  // What was cut is not there to be played, so its join is.
  const last = effect === "restore" ? start : end;
  editor.play({ start: Math.max(0, start - lead), end: last + lead }).catch(notifyError);
}

export const ReviewRow = memo(function ReviewRow({ item, index, effect, onTick }: Props) {
  const { editor } = useOpenProject().session;
  const { start, end, ticked, remark } = item;
  const { before, after, isGone, ...quote } = useQuote(item);
  const text = isGone ? GONE : quote.text;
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
          {before}
          <Target className={clsx(styles.target, ticked && styles[effect], !text && styles.pause)}>
            {text || "pause"}
          </Target>
          {after}
        </p>
        <p className={styles.facts}>
          {[clock, effect !== "mark" && (effect === "cut" ? `saves ${length}` : length), remark]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      {onTick && <IconButton small icon={Play} label={`Play ${name}`} onClick={() => play(editor, item, effect)} />}
    </div>
  );
});
