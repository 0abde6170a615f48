import { browser } from "wxt/browser";
import { create } from "zustand";

export type PanelTab = "chat" | "transcript" | "captions";

interface ViewState {
  tab: PanelTab;
  /** The message being written. It is kept here so that it outlasts a reload of the editor's tab. */
  draft: string;
  /** A passing message at the foot of the panel. */
  notice: { text: string; tone: "info" | "error" } | null;
}

export const useViewStore = create<ViewState>(() => ({ tab: "chat", draft: "", notice: null }));

export function showTab(tab: PanelTab): void {
  useViewStore.setState({ tab, notice: null });
}

export function setDraft(draft: string): void {
  useViewStore.setState({ draft });
}

export function notify(text: string, tone: "info" | "error" = "info"): void {
  useViewStore.setState({ notice: { text, tone } });
}

/** For the `catch` of something that a click started. */
export function notifyError(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), "error");
}

export function openSettings(): void {
  void browser.runtime.openOptionsPage();
}
