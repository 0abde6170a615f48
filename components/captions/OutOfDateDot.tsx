import { useCaptions } from "@/lib/stores/captions";
import styles from "./OutOfDateDot.module.css";

/** For the Captions tab, so that it shows from the other tabs. */
export function OutOfDateDot() {
  const outOfDate = useCaptions(({ tracks }) => tracks.some((track) => track.outOfDate));
  return outOfDate && <span role="img" aria-label="out of date" title="Out of date" className={styles.dot} />;
}
