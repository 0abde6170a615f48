import { browser } from "wxt/browser";
import { defineBackground } from "wxt/utils/define-background";
import { injectWhereMissing, registerAllowedSites } from "@/lib/opencut/sites";

export default defineBackground(() => {
  // Unlike `openPanelOnActionClick`, a click handled here grants activeTab, which reveals a self-hosted address.
  browser.action.onClicked.addListener(({ windowId }) => browser.sidePanel.open({ windowId }));

  browser.runtime.onInstalled.addListener(registerAllowedSites);
  browser.permissions.onRemoved.addListener(registerAllowedSites);
  // No event tells of being turned on again, but this script then starts.
  void injectWhereMissing();
});
