import type { Core } from "./core";

interface Hook {
  memoizedState?: unknown;
  next?: Hook | null;
}

interface Fiber {
  child: Fiber | null;
  sibling: Fiber | null;
  memoizedState: Hook | null;
}

/**
 * OpenCut's editor is on no global, but its components hold it in a React hook.
 * This function refers to nothing outside itself, so that the tests can send it into a page.
 */
export function findCore(): Core | undefined {
  const stack: (Fiber | null | undefined)[] = [];
  for (const container of [document, ...(document.body?.children ?? [])]) {
    const key = Object.keys(container).find((name) => name.startsWith("__reactContainer$"));
    if (key) stack.push(Reflect.get(container, key)?.stateNode?.current);
  }
  // OpenCut's turns up within a few hundred fibers. The limit keeps the search short in other large apps.
  for (let visited = 0; stack.length > 0 && visited < 10_000; visited++) {
    const fiber = stack.pop();
    if (!fiber) continue;
    for (let hook: Hook | null | undefined = fiber.memoizedState, n = 0; hook && n < 200; hook = hook.next, n++) {
      const state = hook.memoizedState;
      const value = (Array.isArray(state) ? state[0] : state) as Partial<Core> | null | undefined;
      try {
        if (typeof value?.media?.getAssets === "function" && typeof value.command?.execute === "function") {
          return value as Core;
        }
      } catch {
        // A hook can hold a revoked proxy or another site's window, which throw when read.
      }
    }
    stack.push(fiber.sibling, fiber.child);
  }
  return undefined;
}
