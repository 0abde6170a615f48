import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { notifyError } from "@/lib/stores/view";
import { IconButton } from "./Button";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      small
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : label}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true), notifyError)}
      onBlur={() => setCopied(false)}
    />
  );
}
