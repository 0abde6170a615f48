import { browser } from "wxt/browser";

/**
 * Checks an address that the user typed, and asks Chrome for that one origin. Resolves to the address without a closing
 * slash. Call it straight from a click, before any `await`, or Chrome refuses to ask.
 */
export async function allowAddress(typed: string): Promise<string> {
  const url = URL.parse(typed.trim());
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error("Give an address that begins with http:// or https://.");
  // An address is shown and exported, so it must hold no secret.
  if (url.username || url.password || url.search) throw new Error("Give the address without a password or a ?query.");
  if (!(await browser.permissions.request({ origins: [`${url.origin}/*`] }))) {
    throw new Error(`Scribe needs your permission to reach ${url.host}. Try again, and allow it.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}
