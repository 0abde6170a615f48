import { clsx } from "clsx";
import { Play } from "lucide-react";
import { memo } from "react";
import { useOpenProject } from "@/components/shell/project-context";
import { GONE, useQuote } from "@/components/transcript/Quoted";
import { IconButton } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import type { ReviewItem } from "@/lib/project/review";
import { formatLength } from "@/lib/results/wording";
import type { OpenProject } from "@/lib/stores/open-project";
import { playAround } from "@/lib/stores/transcript-commands";
import { notifyError } from "@/lib/stores/view";
import { formatClock } from "@/lib/transcript/clock";
import { OrderButtons } from "./OrderButtons";
import styles from "./ReviewRow.module.css";

/** What applying the list does to a row. */
export type Effect = "cut" | "restore" | "keep" | "mark";

interface Props {
  item: ReviewItem;
  index: number;
  effect: Effect;
  /** Absent once the list no longer matches the timeline, when its times would play something else. */
  onTick?(index: number, ticked: boolean): void;
  /** Given where the order counts, with the number of rows. */
  order?: { length: number; onMove(from: number, to: number): void };
}

function play(open: OpenProject, { start, end }: ReviewItem, effect: Effect): void {
  if (effect === "keep") open.session.editor.play({ start, end }).catch(notifyError);
  // What was cut is not there to be played, so its join is.
  else playAround(open, { start, end: effect === "restore" ? start : end });
}

export const ReviewRow = memo(function ReviewRow({ item, index, effect, onTick, order }: Props) {
  const open = useOpenProject();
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
      {order && <OrderButtons name={name} index={index} {...order} />}
      {onTick && <IconButton small icon={Play} label={`Play ${name}`} onClick={() => play(open, item, effect)} />}
    </div>
  );
});
