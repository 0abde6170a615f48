import type { PointerEvent } from "react";
import type { OpenProject } from "@/lib/stores/open-project";
import { selectWord } from "@/lib/stores/transcript-view";
import { nearestPlace } from "./word-geometry";

/** A hand that moves less than this has clicked. */
const SLOP_PIXELS = 4;
/** Dragging this close to the top or the bottom scrolls, faster the further out it goes. */
const EDGE_PIXELS = 24;
const SCROLL_SPEED = 0.4;

/** Follows a press on the text until it ends. `onClick` gets the word when the press was no drag. */
export function dragSelection(
  view: OpenProject["view"],
  press: PointerEvent<HTMLElement>,
  onClick: (place: number) => void,
): void {
  const scroller = press.currentTarget;
  const start = { x: press.clientX, y: press.clientY };
  const first = nearestPlace(scroller, start);
  if (first === undefined) return;
  const { shiftKey } = press;
  // A finger that goes on to scroll has selected nothing.
  const isTouch = press.pointerType === "touch";
  if (!isTouch) selectWord(view, first, shiftKey);

  const over = new AbortController();
  let pointer: typeof start | undefined;
  let reached = first;

  function follow() {
    if (!pointer) return;
    const place = nearestPlace(scroller, pointer) ?? reached;
    if (place !== reached) selectWord(view, place, true);
    reached = place;
  }

  function scrollAtEdge() {
    if (over.signal.aborted || !pointer) return;
    const { top, bottom } = scroller.getBoundingClientRect();
    const beyond = Math.min(0, pointer.y - top - EDGE_PIXELS) + Math.max(0, pointer.y - bottom + EDGE_PIXELS);
    if (beyond !== 0) scroller.scrollBy(0, beyond * SCROLL_SPEED);
    requestAnimationFrame(scrollAtEdge);
  }

  function onMove({ clientX: x, clientY: y }: MouseEvent) {
    if (isTouch || (!pointer && Math.hypot(x - start.x, y - start.y) < SLOP_PIXELS)) return;
    if (!pointer) requestAnimationFrame(scrollAtEdge);
    pointer = { x, y };
    follow();
  }

  function onUp() {
    over.abort();
    if (isTouch) selectWord(view, reached);
    if (reached === first && !shiftKey) onClick(reached);
  }

  // On the window, because the word that was pressed leaves the page once it scrolls out of sight.
  addEventListener("pointermove", onMove, over);
  addEventListener("pointerup", onUp, over);
  addEventListener("pointercancel", () => over.abort(), over);
  scroller.addEventListener("scroll", follow, over);
}
