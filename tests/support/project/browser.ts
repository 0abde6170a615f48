// What the panel's code needs of a browser, and Node 20 lacks.
import { vi } from "vitest";

let queues = new Map<string, Promise<unknown>>();

/** Exclusive Web Locks. */
function request<Value>(name: string, { signal }: LockOptions, work: () => Promise<Value>): Promise<Value> {
  const result = (queues.get(name) ?? Promise.resolve()).then(() => {
    signal?.throwIfAborted();
    return work();
  });
  queues.set(
    name,
    result.catch(() => {}),
  );
  return result;
}

vi.stubGlobal("navigator", { locks: { request } });

vi.stubGlobal(
  "OffscreenCanvas",
  class {
    /** A font whose letters are all as wide. */
    getContext = () => ({ measureText: (text: string) => ({ width: text.length * 55 }) });
  },
);

/** As the browser does for a page that has closed. */
export function freeAllLocks(): void {
  queues = new Map();
}

// As in a browser, it is an uncaught error, which here fails the run.
Object.assign(globalThis, { reportError: (error: unknown) => void Promise.reject(error) });
