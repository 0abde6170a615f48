import type { KeyboardEvent } from "react";
import { rowAt, type Script } from "@/lib/timeline/script";
import { elementAt, nearestPlace, placeOnNextLine } from "./word-geometry";

/** Where a key takes the cursor, as in a text editor but by words. Undefined for any other key. */
export function moveByKey(event: KeyboardEvent<HTMLElement>, script: Script, cursor: number): number | undefined {
  const root = event.currentTarget;
  const isFar = event.ctrlKey || event.metaKey;
  // A paragraph whose words are all cut has no place for the cursor.
  const rows = script.rows.filter(({ words }) => words.length > 0);
  const row = rowAt({ ...script, rows }, cursor);
  const startOf = (index: number) => rows[Math.max(0, index)]?.first ?? script.tokens.length;
  const forward = elementAt(root, cursor)?.matches(":dir(rtl)") ? -1 : 1;
  const paragraph = (by: number) => startOf(by < 0 && cursor > startOf(row) ? row : row + by);
  const line = (by: number) => (isFar ? undefined : placeOnNextLine(root, cursor, by)) ?? paragraph(by);
  const page = (by: number) => {
    const { x, y } = (elementAt(root, cursor) ?? root).getBoundingClientRect();
    return nearestPlace(root, { x, y: y + by * root.clientHeight * 0.8 }) ?? cursor;
  };
  const moves: Record<string, () => number> = {
    ArrowLeft: () => cursor - forward,
    ArrowRight: () => cursor + forward,
    ArrowUp: () => line(-1),
    ArrowDown: () => line(1),
    PageUp: () => page(-1),
    PageDown: () => page(1),
    Home: () => (isFar ? 0 : startOf(row)),
    End: () => (isFar ? script.tokens.length : startOf(row + 1)) - 1,
  };
  const place = moves[event.key]?.();
  return place === undefined ? undefined : Math.max(0, Math.min(script.tokens.length - 1, place));
}
