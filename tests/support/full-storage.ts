import type { BrowserContext, Page } from "@playwright/test";

const QUOTA = 8_000_000;

/**
 * Gives a site a small quota, before it has stored anything, and returns a function that uses that quota up. That one
 * returns a function that makes room again.
 */
export async function limitStorage(context: BrowserContext, url: string) {
  const { origin } = new URL(url);
  const devTools = await context.newCDPSession(await context.newPage());
  const setQuota = (quotaSize: number) => devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
  await setQuota(QUOTA);

  return async (page: Page) => {
    await setQuota(1);
    // IndexedDB remembers how much room it had, until a write needs more than that.
    await page.evaluate(
      (size) =>
        new Promise((refused, stored) => {
          const opening = indexedDB.open("filler");
          opening.onupgradeneeded = () =>
            opening.result.createObjectStore("filler").put(new Blob([new Uint8Array(size)]), 0);
          opening.onerror = () => refused(undefined);
          opening.onsuccess = () => stored(new Error("The storage is not full."));
        }),
      QUOTA,
    );
    return () => setQuota(QUOTA);
  };
}
