import { join } from "node:path";
import { defineConfig } from "wxt";
import { KERNELS_FILE } from "./lib/inference/cpu/instance";
import { manifest } from "./manifest.config";
import { compileKernels } from "./scripts/lib/kernels";
import { thirdPartyNotices } from "./scripts/lib/notices";
import { viteConfig } from "./scripts/lib/vite-config";

export default defineConfig({
  imports: false,
  modules: ["@wxt-dev/module-react", "@wxt-dev/webextension-polyfill"],
  manifest,
  vite: viteConfig,
  hooks: {
    async "build:publicAssets"({ config }, files) {
      files.push(
        { relativeDest: "LICENSE", absoluteSrc: join(config.root, "LICENSE") },
        { relativeDest: "THIRD-PARTY-NOTICES.txt", contents: thirdPartyNotices() },
        // WXT's type says text, but it writes bytes as they are.
        { relativeDest: KERNELS_FILE, contents: (await compileKernels()) as unknown as string },
      );
    },
  },
});
