import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import styles from "./Button.module.css";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  small?: boolean;
  icon?: LucideIcon;
}

export function Button({ variant = "secondary", small, icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={clsx(styles.button, styles[variant], small && styles.small, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** Its name for screen readers, and its tooltip. */
  label: string;
}

export function IconButton({ label, variant = "ghost", className, ...rest }: IconButtonProps) {
  return (
    <Button aria-label={label} title={label} variant={variant} className={clsx(styles.square, className)} {...rest} />
  );
}
