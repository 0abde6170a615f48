import { X } from "lucide-react";
import { useEffect } from "react";
import { Button, IconButton } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { useViewStore } from "@/lib/stores/view";
import styles from "./Toast.module.css";

const INFO_MILLISECONDS = 5000;

const close = () => useViewStore.setState({ notice: null });

/** Errors and offers stay until they are closed. */
export function Toast() {
  const notice = useViewStore((state) => state.notice);
  useEffect(() => {
    if (notice?.tone !== "info" || notice.action) return;
    const timer = setTimeout(close, INFO_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice]);

  const action = notice?.action;
  const act = () => {
    close();
    action?.run();
  };
  const buttons = (
    <>
      {action && (
        <Button small onClick={act}>
          {action.label}
        </Button>
      )}
      <IconButton small icon={X} label="Close" onClick={close} />
    </>
  );
  return (
    <div className={styles.toast} aria-live="polite">
      {notice && (
        <Notice tone={notice.tone} action={buttons}>
          {notice.text}
        </Notice>
      )}
    </div>
  );
}
