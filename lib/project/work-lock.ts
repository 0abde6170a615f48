/**
 * Held by whichever panel is at work on a message or a change. The browser frees it however that panel ends, which is how another
 * panel, or a reopened one, tells work that goes on from work that was broken off.
 */
export function withWorkLock<Value>(id: string, work: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return navigator.locks.request(`scribe:work:${id}`, { signal }, work);
}
