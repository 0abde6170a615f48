import { type ReactNode, useId } from "react";
import { Card } from "@/components/ui/Layout";
import styles from "./Section.module.css";

interface Props {
  title: string;
  description: ReactNode;
  children: ReactNode;
}

/** One topic of the settings page. */
export function Section({ title, description, children }: Props) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={styles.section}>
      <h2 id={id}>{title}</h2>
      <p className={styles.description}>{description}</p>
      <Card className={styles.body}>{children}</Card>
    </section>
  );
}

/** Fields side by side, where there is room. */
export function Columns({ children }: { children: ReactNode }) {
  return <div className={styles.columns}>{children}</div>;
}
