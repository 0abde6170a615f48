import { browser } from "wxt/browser";
import { defineBackground } from "wxt/utils/define-background";
import { injectIntoOpenTabs, registerAllowedSites } from "@/lib/opencut/sites";

export default defineBackground(() => {
  // Unlike `openPanelOnActionClick`, a click handled here grants activeTab, which reveals a self-hosted address.
  browser.action.onClicked.addListener(({ windowId }) => browser.sidePanel.open({ windowId }));

  browser.runtime.onInstalled.addListener(() => Promise.all([registerAllowedSites(), injectIntoOpenTabs()]));
  browser.permissions.onRemoved.addListener(registerAllowedSites);
});
