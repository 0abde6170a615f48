import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium, type Worker } from "playwright";
import sirv from "sirv";
import { KERNELS_FILE } from "@/lib/inference/cpu/instance";
import { findChromium } from "@/scripts/lib/browser";
import { compileKernels } from "@/scripts/lib/kernels";
import { MODEL_CACHE } from "@/scripts/lib/model-mirror";

const ROOT = join(import.meta.dirname, "../../..");

/** Makes V8 treat this processor as one without the dot-product instruction. */
export const WITHOUT_VNNI = "--js-flags=--no-enable-avx-vnni";

export interface ChromiumWorker {
  /** Calls one of the module's exports. */
  call(name: string, ...args: unknown[]): Promise<unknown>;
  /** What the worker can fetch besides the cached hub files, by path. */
  files: Map<string, Uint8Array>;
  close(): Promise<void>;
}

/** Runs a module in a worker of Chromium, where it can start the real pool. */
export async function inChromium(module: string, args: string[] = []): Promise<ChromiumWorker> {
  const bundle = async (contents: string) => {
    const options = { bundle: true, write: false, format: "esm", external: ["module"], alias: { "@": ROOT } } as const;
    return (await build({ ...options, stdin: { contents, resolveDir: ROOT } })).outputFiles[0].contents;
  };
  const files = new Map<string, Uint8Array>([
    ["/", new Uint8Array()],
    ["/main.js", await bundle(`import * as api from ${JSON.stringify(module)}; self.api = api; postMessage(0);`)],
    ["/helper.worker.ts", await bundle('import "@/lib/inference/cpu/helper.worker";')],
    [`/${KERNELS_FILE}`, await compileKernels()],
  ]);
  const hub = sirv(MODEL_CACHE, { dev: true, extensions: [] });
  const server = createServer((request, response) => {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    const file = files.get(request.url);
    if (request.url === "/favicon.ico") return response.end();
    if (!file) return hub(request, response);
    const type = { "/": "text/html", [`/${KERNELS_FILE}`]: "application/wasm" }[request.url] ?? "text/javascript";
    response.writeHead(200, { "Content-Type": type }).end(file);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const context = await chromium.launchPersistentContext("", { executablePath: findChromium(), args });
  const page = await context.newPage();
  page.on("console", (message) => console.error(message.text()));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await page.evaluate(`new Promise((onmessage, onerror) => {
    self.worker = Object.assign(new Worker("main.js", { type: "module" }), { onmessage, onerror });
  }).then(() => {})`);
  const worker: Worker = page.workers()[0];
  return {
    files,
    call: (name, ...args) => worker.evaluate(([name, args]) => self.api[name](...args), [name, args] as const),
    async close() {
      await context.close();
      server.close();
    },
  };
}
