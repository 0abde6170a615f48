import { browser } from "wxt/browser";
import { EditorError } from "./editor-error";
import type { ProjectKey } from "./tab-link";

/**
 * OpenCut saves its whole copy of a project after as little as a click on the timeline, so any other tab that has the
 * project loaded would overwrite a change. The browser is asked, not the pages, which may be frozen.
 */
export async function requireOnlyTab(tabId: number, { origin, projectId }: ProjectKey): Promise<void> {
  const tabs = await browser.tabs.query({ url: `${origin}/*`, discarded: false });
  const isOther = ({ id, status, url = "" }: (typeof tabs)[number]) =>
    id !== tabId && status !== "unloaded" && url.startsWith(`${origin}/`) && url.includes(`/editor/${projectId}`);
  if (tabs.some(isOther)) {
    throw new EditorError(
      "other-tab",
      "Nothing was changed: this project is also open in another tab, which would save over the change. Close that tab and try again.",
    );
  }
}

/** Runs long work with a signal that aborts, with the refusal, when another tab opens the project meanwhile. */
export async function whileOnlyTab(
  tabId: number,
  project: ProjectKey,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const opened = new AbortController();
  const check = () => void requireOnlyTab(tabId, project).catch((error) => opened.abort(error));
  browser.tabs.onUpdated.addListener(check);
  try {
    await requireOnlyTab(tabId, project);
    await work(opened.signal);
  } finally {
    browser.tabs.onUpdated.removeListener(check);
  }
}
