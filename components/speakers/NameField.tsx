import type { ComponentProps } from "react";
import { Input } from "@/components/ui/Field";
import { MAX_NAME_LENGTH } from "@/lib/project/actions/speakers";
import { focusText } from "./focus-text";

interface Props extends Omit<ComponentProps<typeof Input>, "name"> {
  name: string;
  /** When it resolves, the field shows `name` again, which is the new one if that was stored. */
  onRename(name: string): Promise<unknown>;
}

/** Enter or leaving the field saves, and Escape goes back. */
export function NameField({ name, onRename, ...rest }: Props) {
  return (
    <Input
      key={name}
      dir="auto"
      maxLength={MAX_NAME_LENGTH}
      defaultValue={name}
      onFocus={({ target }) => target.select()}
      onBlur={async ({ target }) => {
        if (target.value === name || !document.hasFocus()) return;
        await onRename(target.value);
        target.value = name;
      }}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (nativeEvent.isComposing || (key !== "Enter" && key !== "Escape")) return;
        if (key === "Escape") currentTarget.value = name;
        currentTarget.blur();
        focusText();
      }}
      {...rest}
    />
  );
}
