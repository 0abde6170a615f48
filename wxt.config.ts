import { defineConfig } from "wxt";
import { viteConfig } from "./scripts/lib/vite-config";

export default defineConfig({
  imports: false,
  modules: ["@wxt-dev/module-react", "@wxt-dev/webextension-polyfill"],
  manifest: {
    name: "Scribe for OpenCut",
    minimum_chrome_version: "148",
    permissions: ["sidePanel", "offscreen", "storage", "unlimitedStorage", "scripting", "activeTab"],
    // A File crosses from the editor's tab as a handle, which JSON messages cannot carry.
    message_serialization: "structured_clone",
    // Cross-origin isolation gives the Whisper worker its threads.
    cross_origin_embedder_policy: { value: "require-corp" },
    cross_origin_opener_policy: { value: "same-origin" },
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'" },
  },
  vite: viteConfig,
});
