import { defaultClientConditions, type Plugin, type UserConfig } from "vite";

/** transformers.js would load its runtime from a CDN. Ours is bundled, so the address leaves the build. */
const withoutCdn = (): Plugin => ({
  name: "without-cdn",
  transform: {
    filter: { id: /transformers\.web\.js$/ },
    handler: (code) => ({ code: code.replaceAll("https://cdn.jsdelivr.net/npm/", "/"), map: null }),
  },
});

/** zod probes `new Function` as its first schema is made, which the extension's security policy logs as a violation. */
const withoutEval = (): Plugin => ({
  name: "without-eval",
  transform: {
    filter: { id: /zod\/v4\/core\/core\.js$/ },
    handler: (code) => ({ code: `${code}\nglobalConfig.jitless = true;`, map: null }),
  },
});

const plugins = () => [withoutCdn(), withoutEval()];

/** Bundles one onnxruntime-web, shared by our graphs and transformers.js. */
export const viteConfig = (): UserConfig => ({
  resolve: {
    // The JSPI build is the smallest that has WebGPU.
    alias: { "onnxruntime-web/webgpu": "onnxruntime-web/jspi" },
    conditions: ["onnxruntime-web-use-extern-wasm", ...defaultClientConditions],
  },
  build: { chunkSizeWarningLimit: 2000 },
  plugins: plugins(),
  worker: { format: "es", plugins },
});
