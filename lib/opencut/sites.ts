import { browser } from "wxt/browser";
import { z } from "zod";
import { defineSettings } from "@/lib/storage/settings";
import { KNOWN_SITES } from "./known-sites";
import { CHANNEL } from "./protocol";

/** Not simply every granted host: those also include language model and mirror addresses, which get no scripts. */
const siteSettings = defineSettings("sites", z.object({ allowed: z.array(z.string()).default([]) }));

/** The page's half comes first, so that it is listening when the relay connects. */
const SCRIPTS = [
  { id: "page", file: "/content-scripts/page.js", world: "MAIN" },
  { id: "relay", file: "/content-scripts/relay.js", world: "ISOLATED" },
] as const;

async function readAllowedSites(): Promise<string[]> {
  const sites = (await siteSettings.read()).allowed;
  const granted = await Promise.all(sites.map((site) => browser.permissions.contains({ origins: [site] })));
  return sites.filter((_, index) => granted[index]);
}

async function listTabs(): Promise<number[]> {
  const tabs = await browser.tabs.query({ url: [...KNOWN_SITES, ...(await readAllowedSites())], discarded: false });
  return tabs.flatMap(({ id }) => id ?? []);
}

async function inject(tabId: number): Promise<void> {
  for (const { file, world } of SCRIPTS) {
    await browser.scripting.executeScript({ target: { tabId }, files: [file], world, injectImmediately: true });
  }
}

/** Whether the tab is on a site where the extension works without asking. */
export async function isAllowed(tabId: number): Promise<boolean> {
  return (await listTabs()).includes(tabId);
}

/** Makes the content scripts run on the sites that the user has allowed, and on no others. */
export async function registerAllowedSites(): Promise<void> {
  const matches = await readAllowedSites();
  await browser.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  await browser.scripting.registerContentScripts(
    SCRIPTS.map(({ id, file, world }) => ({ id, js: [file], world, matches, runAt: "document_start" })),
  );
}

/** Chrome gives no content scripts to tabs that were open when the extension was installed, updated or turned on. */
export async function injectWhereMissing(): Promise<void> {
  // An error page or a tab that is closing refuses scripts, and must not hold up the others.
  await Promise.allSettled(
    (await listTabs()).map((tabId) =>
      browser.tabs.sendMessage(tabId, CHANNEL, { frameId: 0 }).catch(() => inject(tabId)),
    ),
  );
}

/** Asks for a self-hosted editor's origin and starts working in its open tabs. Needs a user gesture. */
export async function allowSite(origin: string): Promise<boolean> {
  const site = `${origin}/*`;
  if (!(await browser.permissions.request({ origins: [site] }))) return false;
  await siteSettings.update({ allowed: [...new Set([...(await readAllowedSites()), site])] });
  await registerAllowedSites();
  await injectWhereMissing();
  return true;
}
