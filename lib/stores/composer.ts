import { browser } from "wxt/browser";
import { createStore, type StoreApi } from "zustand/vanilla";
import type { ProjectKey } from "@/lib/storage/project-key";

export type Composer = StoreApi<{ draft: string }>;

/** The message being written. It outlasts the panel, in the browser's memory, until the browser quits. */
export function openComposer({ origin, projectId }: ProjectKey): Composer {
  const key = `draft ${origin} ${projectId}`;
  const composer = createStore(() => ({ draft: "" }));
  void browser.storage.session.get<Record<string, string>>(key).then(({ [key]: kept = "" }) => {
    composer.setState(({ draft }) => ({ draft: draft || kept }));
  });
  composer.subscribe(({ draft }, before) => {
    if (draft !== before.draft) void browser.storage.session.set({ [key]: draft });
  });
  return composer;
}
