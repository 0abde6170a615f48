import { once } from "node:events";
import { open } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { BrowserContext, Page } from "@playwright/test";
import type { browser } from "wxt/browser";
import { cachedHubFile } from "@/scripts/lib/model-mirror";

declare const chrome: typeof browser;

async function findTarget(context: BrowserContext, file: string) {
  const session = await context.browser()?.newBrowserCDPSession();
  const targets = await session?.send("Target.getTargets");
  const target = targets?.targetInfos.find(({ url }) => url.startsWith("chrome-extension:") && url.endsWith(file));
  if (!session || !target) throw new Error(`${file} is not running.`);
  return { session, targetId: target.targetId };
}

/** Ends the audio worker and the Whisper worker, with no event to the code that started them. */
export async function killWorkers(context: BrowserContext): Promise<void> {
  const { session, targetId } = await findTarget(context, "offscreen.html");
  // Playwright has no page for an offscreen document.
  const { sessionId } = await session.send("Target.attachToTarget", { targetId });
  const send = (method: string, params: object) =>
    new Promise<Record<string, { objectId: string }>>((resolve) => {
      session.once("Target.receivedMessageFromTarget", ({ message }) => resolve(JSON.parse(message).result));
      const message = JSON.stringify({ id: 1, method, params });
      void session.send("Target.sendMessageToTarget", { sessionId, message });
    });
  const { result } = await send("Runtime.evaluate", { expression: "Worker.prototype" });
  const { objects } = await send("Runtime.queryObjects", { prototypeObjectId: result?.objectId });
  const functionDeclaration = "function () { for (const worker of this) worker.terminate(); }";
  await send("Runtime.callFunctionOn", { objectId: objects?.objectId, functionDeclaration });
  await session.detach();
}

export async function killServiceWorker(context: BrowserContext): Promise<void> {
  const { session, targetId } = await findTarget(context, "background.js");
  await session.send("Target.closeTarget", { targetId });
  await session.detach();
}

export function killOffscreenDocument(extensionPage: Page): Promise<void> {
  return extensionPage.evaluate(() => chrome.offscreen.closeDocument());
}

export type MirrorFault = "none" | "offline" | "broken" | "corrupt";

/** A model mirror that, as the test chooses, hangs up at once, breaks off late in the weights, or changes a byte. */
export async function startFaultyMirror() {
  const server = createServer(async (request, response) => {
    if (mirror.fault === "offline") return void response.destroy();
    const path = request.url ?? "";
    const file = await open(await cachedHubFile(path));
    const { size } = await file.stat();
    const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
    const faultAt = path.endsWith(".safetensors") ? Math.floor(size * 0.8) : size;
    mirror.starts.push(start);
    response.writeHead(start > 0 ? 206 : 200, { "Access-Control-Allow-Origin": "*", "Content-Length": size - start });
    let position = start;
    const closed = once(response, "close");
    for await (const chunk of file.createReadStream({ start, highWaterMark: 2 ** 20 })) {
      const holdsFault = position <= faultAt && faultAt < position + chunk.length;
      if (holdsFault && mirror.fault === "corrupt") chunk[faultAt - position] ^= 1;
      if (response.destroyed || (holdsFault && mirror.fault === "broken")) return void response.destroy();
      position += chunk.length;
      await Promise.race([new Promise((resolve) => response.write(chunk, resolve)), closed]);
    }
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const mirror = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    fault: "none" as MirrorFault,
    /** The first byte of each request. */
    starts: [] as number[],
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return mirror;
}
