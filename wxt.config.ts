import { defineConfig } from "wxt";
import { manifest } from "./manifest.config";
import { viteConfig } from "./scripts/lib/vite-config";

export default defineConfig({
  imports: false,
  modules: ["@wxt-dev/module-react", "@wxt-dev/webextension-polyfill"],
  manifest,
  vite: viteConfig,
});
