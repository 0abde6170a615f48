import { useCaptionTracks } from "@/components/shell/project-context";
import styles from "./OutOfDateDot.module.css";

/** For the Captions tab, so that it shows from the other tabs. */
export function OutOfDateDot() {
  const outOfDate = useCaptionTracks().some((track) => track.outOfDate);
  return outOfDate && <span role="img" aria-label="out of date" title="Out of date" className={styles.dot} />;
}
