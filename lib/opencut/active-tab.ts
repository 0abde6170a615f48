import { browser } from "wxt/browser";
import type { Editor, ProjectContext } from "./editor";
import { hasEditorPath } from "./known-sites";
import { allowSite, isAllowed } from "./sites";
import { createTabEditor } from "./tab-editor";
import { TabLink } from "./tab-link";

export type TabState =
  /** `editor` stays the same object for as long as the tab and the project do. */
  | { status: "editor"; editor: Editor; context: ProjectContext }
  /** The page or its project is still loading. */
  | { status: "loading" }
  /** OpenCut, with no project open. */
  | { status: "no-project" }
  /** Also a self-hosted OpenCut whose address Chrome hides until the toolbar icon is clicked on it. */
  | { status: "not-editor" }
  /** Call `allow` straight from a click. It resolves to false when the user declines. */
  | { status: "needs-permission"; origin: string; allow(): Promise<boolean> }
  | { status: "unsupported"; reason: string };

// Links are never dropped, so that a request goes on in its own tab after the user has moved to another.
const links = new Map<number, TabLink>();
const editors = new Map<string, Editor>();

function linkTo(tabId: number): TabLink {
  const link = links.get(tabId) ?? new TabLink(tabId);
  links.set(tabId, link);
  return link;
}

async function describe(tabId: number): Promise<TabState> {
  const link = linkTo(tabId);
  const { state } = link;
  if (state.status === "editor") {
    const { origin, projectId } = state.context;
    const key = `${tabId} ${origin} ${projectId}`;
    const editor = editors.get(key) ?? createTabEditor(link, { origin, projectId });
    editors.set(key, editor);
    return { ...state, editor };
  }
  if (state.status === "unsupported") return state;
  if (state.status !== "unreachable") return { status: state.status };

  const url = (await browser.tabs.get(tabId).catch(() => undefined))?.url;
  if (!url?.startsWith("http") || !hasEditorPath(url) || (await isAllowed(tabId))) return { status: "not-editor" };
  const { origin } = new URL(url);
  return { status: "needs-permission", origin, allow: () => allowSite(origin).finally(() => link.connect()) };
}

/**
 * Reports what the active tab of this window shows, now and whenever that changes.
 * A page opened with `?tab=<id>` follows that one tab instead, so that the panel also works as a tab of its own.
 */
export function followActiveTab(listener: (state: TabState) => void, signal: AbortSignal): void {
  const pinned = new URLSearchParams(location.search).get("tab");
  let following = new AbortController();

  async function follow(): Promise<void> {
    following.abort();
    following = new AbortController();
    const current = AbortSignal.any([signal, following.signal]);
    const tabId = pinned ? Number(pinned) : (await browser.tabs.query({ active: true, currentWindow: true }))[0]?.id;
    if (tabId === undefined) return;

    const link = linkTo(tabId);
    const report = async () => {
      const described = link.state;
      const state = await describe(tabId);
      if (!current.aborted && link.state === described) listener(state);
    };
    link.listen((event) => (!event || event.type === "context") && report(), current);
    link.connect();
    await report();
  }

  // A click on the toolbar icon reveals the tab's address, which may turn out to be an editor's.
  for (const event of [browser.tabs.onActivated, browser.action.onClicked]) {
    event.addListener(follow);
    signal.addEventListener("abort", () => event.removeListener(follow));
  }
  void follow();
}
