import { clsx } from "clsx";
import type { ComponentProps } from "react";
import styles from "./Layout.module.css";

interface BoxProps extends ComponentProps<"div"> {
  /** A step of the spacing scale. */
  gap?: 1 | 2 | 3 | 4 | 5;
}

export function Stack({ gap = 2, className, ...rest }: BoxProps) {
  return <div className={clsx(styles.stack, className)} style={{ gap: `var(--space-${gap})` }} {...rest} />;
}

export function Row({ gap = 2, wrap, spread, className, ...rest }: BoxProps & { wrap?: boolean; spread?: boolean }) {
  const classes = clsx(styles.row, wrap && styles.wrap, spread && styles.spread, className);
  return <div className={classes} style={{ gap: `var(--space-${gap})` }} {...rest} />;
}

export function Card({ className, ...rest }: ComponentProps<"div">) {
  return <div className={clsx(styles.card, className)} {...rest} />;
}

/** Small, muted text. */
export function Hint({ className, ...rest }: ComponentProps<"p">) {
  return <p className={clsx(styles.hint, className)} {...rest} />;
}

export function Badge({ className, ...rest }: ComponentProps<"span">) {
  return <span className={clsx(styles.badge, className)} {...rest} />;
}
