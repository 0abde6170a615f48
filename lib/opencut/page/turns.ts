const TURN_MS = 8;

/** Lets the page draw and take input. Unlike a timer, it is not slowed down in a hidden tab. */
export const nextTurn = (): Promise<void> => scheduler.postTask(() => {});

/** Waits until the page has nothing else to do, but no longer than `limitMs`. */
export const idleTurn = (limitMs: number): Promise<void> =>
  Promise.race([
    scheduler.postTask(() => {}, { priority: "background" }),
    scheduler.postTask(() => {}, { delay: limitMs }),
  ]);

/** A loop that gives way to the editor, whose thread it runs on. */
export async function forEachInTurns<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let started = performance.now();
  for (const item of items) {
    visit(item);
    if (performance.now() - started < TURN_MS) continue;
    await nextTurn();
    started = performance.now();
  }
}
