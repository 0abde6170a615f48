import { ArrowDown, ArrowUp } from "lucide-react";
import { IconButton } from "@/components/ui/Button";

interface Props {
  name: string;
  index: number;
  length: number;
  onMove(from: number, to: number): void;
}

/** Moves a row of a list by one. At the list's ends a button keeps the focus, which a disabled one would lose. */
export function OrderButtons({ name, index, length, onMove }: Props) {
  return [index - 1, index + 1].map((to) => (
    <IconButton
      key={to - index}
      small
      icon={to < index ? ArrowUp : ArrowDown}
      label={`${to < index ? "Earlier" : "Later"}: ${name}`}
      aria-disabled={to < 0 || to >= length}
      style={to < 0 || to >= length ? { opacity: 0.45, cursor: "default" } : undefined}
      onClick={() => to >= 0 && to < length && onMove(index, to)}
    />
  ));
}
