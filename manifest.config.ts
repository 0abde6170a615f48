import type { UserManifest } from "wxt";
import { KNOWN_SITES } from "./lib/opencut/known-sites";

/** The first release that can pass a File between a tab and an extension page. */
export const MINIMUM_CHROME_VERSION = 148;

/** docs/permissions.md gives the reason for each permission. */
export const manifest = {
  name: "Scribe for OpenCut",
  minimum_chrome_version: String(MINIMUM_CHROME_VERSION),
  action: { default_title: "Open Scribe" },
  permissions: ["sidePanel", "offscreen", "unlimitedStorage", "scripting", "activeTab"],
  host_permissions: KNOWN_SITES,
  optional_host_permissions: ["*://*/*"],
  // The address changes with each session, so no site can use it to tell that the extension is installed.
  web_accessible_resources: [{ resources: ["mixer.js"], matches: ["*://*/*"], use_dynamic_url: true }],
  // A File crosses from the editor's tab as a handle, which JSON messages cannot carry.
  message_serialization: "structured_clone",
  // Cross-origin isolation gives the Whisper worker its threads.
  cross_origin_embedder_policy: { value: "require-corp" },
  cross_origin_opener_policy: { value: "same-origin" },
  content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'" },
} satisfies UserManifest;
