import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Notice.module.css";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

interface Props {
  tone?: keyof typeof ICONS;
  /** A button at its end. */
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", action, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div role={tone === "error" ? "alert" : "status"} className={clsx(styles.notice, styles[tone])}>
      <Icon aria-hidden />
      <div className={styles.text}>{children}</div>
      {action}
    </div>
  );
}
