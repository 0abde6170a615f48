import { useOpenProject } from "@/components/shell/project-context";
import { goTo } from "@/lib/stores/run";
import { formatClock } from "@/lib/transcript/clock";
import styles from "./TimeLink.module.css";

interface Props {
  seconds: number;
  /** Makes `seconds` a time in this asset, which is looked up on the timeline. Without it, they are timeline seconds. */
  assetId?: string;
}

/** A time that moves the playhead. */
export function TimeLink({ seconds, assetId }: Props) {
  const open = useOpenProject();
  const clock = formatClock(seconds);
  return (
    <button
      type="button"
      className={styles.link}
      aria-label={`Go to ${clock}`}
      onClick={() => goTo(open, { start: seconds, end: seconds + 1 }, assetId)}
    >
      {clock}
    </button>
  );
}
