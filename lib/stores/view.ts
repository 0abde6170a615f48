import { browser } from "wxt/browser";
import { create } from "zustand";
import { toFailed } from "@/lib/results/failure";

export type PanelTab = "chat" | "transcript" | "captions";

export interface NoticeAction {
  label: string;
  run(): unknown;
}

interface ViewState {
  tab: PanelTab;
  /** A passing message at the foot of the panel. */
  notice: { text: string; tone: "info" | "error"; action?: NoticeAction } | null;
}

export const useViewStore = create<ViewState>(() => ({ tab: "chat", notice: null }));

export function showTab(tab: PanelTab): void {
  useViewStore.setState({ tab, notice: null });
}

/** In a quick series of actions, the next one's success must not hide a failure before it can be read. */
const READING_MILLISECONDS = 4000;
let lastErrorAt = 0;

export function notify(text: string, tone: "info" | "error" = "info", action?: NoticeAction): void {
  if (tone === "error") lastErrorAt = Date.now();
  else if (useViewStore.getState().notice?.tone === "error" && Date.now() - lastErrorAt < READING_MILLISECONDS) return;
  useViewStore.setState({ notice: { text, tone, action } });
}

/** For the `catch` of something that a click started. */
export function notifyError(error: unknown): void {
  notify(toFailed(error).text, "error");
}

export function openSettings(): void {
  void browser.runtime.openOptionsPage();
}
