import type { BrowserContext, Page } from "@playwright/test";
import type { browser } from "wxt/browser";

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
