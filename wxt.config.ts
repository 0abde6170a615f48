import { join } from "node:path";
import { defineConfig } from "wxt";
import { manifest } from "./manifest.config";
import { thirdPartyNotices } from "./scripts/lib/notices";
import { viteConfig } from "./scripts/lib/vite-config";

export default defineConfig({
  imports: false,
  modules: ["@wxt-dev/module-react", "@wxt-dev/webextension-polyfill"],
  manifest,
  vite: viteConfig,
  hooks: {
    "build:publicAssets"({ config }, files) {
      files.push(
        { relativeDest: "LICENSE", absoluteSrc: join(config.root, "LICENSE") },
        { relativeDest: "THIRD-PARTY-NOTICES.txt", contents: thirdPartyNotices() },
      );
    },
  },
});
