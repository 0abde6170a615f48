import styles from "./Progress.module.css";

/** Without a fraction (0 to 1), it shows that something is going on. */
export function Progress({ label, fraction }: { label: string; fraction?: number }) {
  const known = fraction !== undefined;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={known ? Math.floor(fraction * 100) : undefined}
      className={styles.track}
    >
      <div className={known ? styles.bar : styles.sweep} style={known ? { scale: `${fraction} 1` } : undefined} />
    </div>
  );
}
