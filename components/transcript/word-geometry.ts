import type { Side } from "@/lib/project/actions/move";

const placeOfElement = (element: Element) => Number((element as HTMLElement).dataset.place);

export function elementAt(root: HTMLElement, place: number): HTMLElement | null {
  return root.querySelector(`[data-place="${place}"]`);
}

/** The place of the drawn word nearest to a point: first by line, then along it. */
export function nearestPlace(
  root: HTMLElement,
  { x, y }: { x: number; y: number },
  accept: (box: DOMRect) => boolean = () => true,
): number | undefined {
  let best: { element: Element; distance: number } | undefined;
  for (const element of root.querySelectorAll("[data-place]")) {
    for (const box of element.getClientRects()) {
      const across = Math.max(0, box.top - y, y - box.bottom);
      const distance = across * 1000 + Math.max(0, box.left - x, x - box.right);
      if (accept(box) && (!best || distance < best.distance)) best = { element, distance };
    }
  }
  return best && placeOfElement(best.element);
}

/** Which side of the drawn word at a place a point is on, in reading order. */
export function sideOf(root: HTMLElement, place: number, x: number): Side {
  const element = elementAt(root, place);
  const { left = 0, right = 0 } = element?.getBoundingClientRect() ?? {};
  return x < (left + right) / 2 === element?.matches(":dir(ltr)") ? "before" : "after";
}

/** The place of the word on the next line up (-1) or down (1). */
export function placeOnNextLine(root: HTMLElement, place: number, direction: number): number | undefined {
  const from = elementAt(root, place)?.getClientRects()[0];
  if (!from) return undefined;
  const centre = { x: from.left + from.width / 2, y: from.top + from.height / 2 };
  return nearestPlace(root, centre, (box) => (box.top - from.top) * direction > from.height / 2);
}
