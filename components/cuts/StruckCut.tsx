import { clsx } from "clsx";
import { ChevronsLeftRight } from "lucide-react";
import { useOpenProject } from "@/components/shell/project-context";
import { formatLength } from "@/lib/results/wording";
import { adjustCut } from "@/lib/stores/join-commands";
import { restore } from "@/lib/stores/transcript-commands";
import type { Cut } from "@/lib/timeline/cuts/joins";
import { joinWords } from "@/lib/transcript/word";
import styles from "./StruckCut.module.css";

/** Of a longer cut, only both ends are shown. */
const CUT_END_WORDS = 12;

/** A real button cannot wrap across lines. The keyboard restores and adjusts from the bars at the foot. */
export function StruckCut({ cut, isAdjusted }: { cut: Cut; isAdjusted: boolean }) {
  const open = useOpenProject();
  const { words } = cut;
  const text =
    words.length > 3 * CUT_END_WORDS
      ? `${joinWords(words.slice(0, CUT_END_WORDS))} … ${joinWords(words.slice(-CUT_END_WORDS))}`
      : joinWords(words);
  const length = formatLength(cut.duration);
  return (
    <span className={styles.struck}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: see above. */}
      <del
        className={clsx(styles.cut, !text && styles.pause, isAdjusted && styles.adjusted)}
        title={`Click to restore ${length}`}
        onPointerDown={(event) => event.stopPropagation()}
        onClick={({ detail }) => detail === 1 && restore(open, [cut])}
      >
        {text || length}
      </del>
      <span className={styles.anchor}>
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Adjust the cut of ${text || length}`}
          title="Adjust this cut, and hear the join (J)"
          className={styles.handle}
          onClick={() => adjustCut(open, cut.id)}
        >
          <ChevronsLeftRight aria-hidden />
        </button>
      </span>
    </span>
  );
}
