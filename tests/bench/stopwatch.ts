import type { Page } from "@playwright/test";

/** What the page must come to show: an element that fits the selector. */
export interface Sight {
  selector: string;
  /** A regular expression that its text must match. */
  text?: string;
}

/**
 * Milliseconds from an action to the first painted frame that shows its result, on the page's own clock, so that
 * Playwright's round trips do not count. It starts at the last key or mouse press, or at the time that `act` returns.
 */
export async function timeUntil(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(({ selector, text = "" }) => {
    const over = new AbortController();
    let start = 0;
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true, signal: over.signal });
    }
    const times = new Promise<number[]>((resolve, reject) => {
      setTimeout(() => reject(new Error(`The panel never showed ${selector} ${text}`)), 120_000);
      const observer = new MutationObserver(() => {
        if (![...document.querySelectorAll(selector)].some(({ textContent }) => RegExp(text).test(textContent))) return;
        observer.disconnect();
        over.abort();
        requestAnimationFrame(() =>
          setTimeout(() => resolve([start, performance.now()].map((time) => performance.timeOrigin + time))),
        );
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    });
    return { times };
  }, sight);
  const began = await act();
  const [pressed = 0, shown = 0] = await watch.evaluate(({ times }) => times);
  return shown - (typeof began === "number" ? began : pressed);
}

/** The lengths of the frames, in milliseconds, while an element scrolls this far in each. */
export function timeScrolling(page: Page, selector: string, frames: number, pixels: number): Promise<number[]> {
  return page.locator(selector).evaluate(
    async (scroller, { frames, pixels }) => {
      const stamps: number[] = [];
      while (stamps.length <= frames) {
        scroller.scrollBy(0, pixels);
        stamps.push(await new Promise(requestAnimationFrame));
      }
      scroller.scrollTo(0, 0);
      return stamps.slice(1).map((stamp, index) => stamp - (stamps[index] ?? 0));
    },
    { frames, pixels },
  );
}
