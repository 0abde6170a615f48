import { clsx } from "clsx";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from "react";
import styles from "./Field.module.css";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** One control, which is given its id and description. */
  children: ReactElement<ComponentProps<"input">>;
}

export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  const remark = error ?? hint;
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        "aria-describedby": remark ? `${id}-remark` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {remark && (
        <p id={`${id}-remark`} role={error ? "alert" : undefined} className={error ? styles.error : styles.hint}>
          {remark}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input className={clsx(styles.control, className)} {...rest} />;
}

export function TextArea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea className={clsx(styles.control, className)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return <select className={clsx(styles.control, styles.select, className)} {...rest} />;
}

/** Its children are its label. With none, give it an `aria-label`. */
export function Checkbox({ children, className, ...rest }: ComponentProps<"input">) {
  return (
    <label className={clsx(styles.checkbox, className)}>
      <input type="checkbox" {...rest} />
      {children}
    </label>
  );
}
