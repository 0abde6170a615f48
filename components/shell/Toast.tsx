import { X } from "lucide-react";
import { useEffect } from "react";
import { IconButton } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { useViewStore } from "@/lib/stores/view";
import styles from "./Toast.module.css";

const INFO_MILLISECONDS = 5000;

const close = () => useViewStore.setState({ notice: null });

/** Errors stay until they are closed. */
export function Toast() {
  const notice = useViewStore((state) => state.notice);
  useEffect(() => {
    if (notice?.tone !== "info") return;
    const timer = setTimeout(close, INFO_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div className={styles.toast} aria-live="polite">
      {notice && (
        <Notice tone={notice.tone} action={<IconButton small icon={X} label="Close" onClick={close} />}>
          {notice.text}
        </Notice>
      )}
    </div>
  );
}
