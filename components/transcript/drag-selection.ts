import type { PointerEvent } from "react";
import { dropSelection } from "@/lib/stores/move-commands";
import type { OpenProject } from "@/lib/stores/open-project";
import { selectedSpan, selectWord } from "@/lib/stores/transcript-view";
import type { Span } from "@/lib/timeline/script";
import { nearestPlace, sideOf } from "./word-geometry";

/** A hand that moves less than this has clicked. */
const SLOP_PIXELS = 4;
/** Dragging this close to the top or the bottom scrolls, faster the further out it goes. */
const EDGE_PIXELS = 24;
const SCROLL_SPEED = 0.4;

/**
 * Follows a press on the text until it ends. It selects, or drags the selection when it began on one of several
 * selected words. `onClick` gets the word when the press was no drag.
 */
export function dragSelection(
  open: OpenProject,
  press: PointerEvent<HTMLElement>,
  onClick: (place: number) => void,
): void {
  const { view } = open;
  const scroller = press.currentTarget;
  const start = { x: press.clientX, y: press.clientY };
  const first = nearestPlace(scroller, start);
  if (first === undefined) return;
  const { shiftKey } = press;
  // A finger that goes on to scroll has selected nothing.
  const isTouch = press.pointerType === "touch";
  const { selection, script } = view.getState();
  const span = selection && !script?.transcript.assetId ? selectedSpan(selection) : undefined;
  const isOnSelection = span && span.from < span.to && first >= span.from && first <= span.to;
  const carried = isOnSelection && !shiftKey && !isTouch ? span : undefined;
  if (!isTouch && !carried) selectWord(view, first, shiftKey);

  const over = new AbortController();
  let pointer: typeof start | undefined;
  let reached = first;

  function follow() {
    if (!pointer) return;
    const place = nearestPlace(scroller, pointer) ?? reached;
    if (carried) return showDrop(carried, place, pointer.x);
    if (place !== reached) selectWord(view, place, true);
    reached = place;
  }

  function showDrop({ from, to }: Span, place: number, x: number) {
    const side = sideOf(scroller, place, x);
    const gap = side === "before" ? place : place + 1;
    const { left, right } = scroller.getBoundingClientRect();
    const drop = (gap < from || gap > to + 1) && x >= left && x <= right ? { place, side } : null;
    const shown = view.getState().drop;
    if (shown?.place !== drop?.place || shown?.side !== drop?.side) view.setState({ drop });
    scroller.dataset.dragging = "";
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
    const { drop } = view.getState();
    over.abort();
    if (carried && pointer) return void (drop && dropSelection(open, drop));
    if (isTouch || carried) selectWord(view, reached);
    if (reached === first && !shiftKey) onClick(reached);
  }

  // On the window, because the word that was pressed leaves the page once it scrolls out of sight.
  addEventListener("pointermove", onMove, over);
  addEventListener("pointerup", onUp, over);
  addEventListener("pointercancel", () => over.abort(), over);
  scroller.addEventListener("scroll", follow, over);
  if (!carried) return;
  addEventListener("keydown", ({ key }) => key === "Escape" && over.abort(), over);
  // After an edit the places are other words.
  const stop = view.subscribe((now) => now.script !== script && over.abort());
  over.signal.addEventListener("abort", () => {
    stop();
    view.setState({ drop: null });
    delete scroller.dataset.dragging;
  });
}
