import type { Browser, BrowserContext } from "playwright";
import { CATALOGUE, HUB_URL, hubPath } from "@/lib/models/catalogue";
import type { ModelMirror } from "./model-mirror";

/**
 * Sends the browser's requests for the catalogue's files to a mirror, for as long as it runs. No setting changes.
 * Playwright's own routing would miss the offscreen document and its workers.
 */
export async function redirectModelRequests(context: BrowserContext, mirror: Pick<ModelMirror, "url">): Promise<void> {
  const folders = Object.values(CATALOGUE).map((model) => ({ hub: model.hub ?? HUB_URL, path: hubPath(model, "") }));
  const devTools = await (context.browser() as Browser).newBrowserCDPSession();
  devTools.on("Fetch.requestPaused", ({ requestId, request }) => {
    const folder = folders.find(({ hub, path }) => request.url.startsWith(hub + path));
    const url = folder && request.url.replace(folder.hub, mirror.url);
    // The page may have given up on the request by now.
    devTools.send("Fetch.continueRequest", { requestId, url }).catch(() => {});
  });
  await devTools.send("Fetch.enable", { patterns: folders.map(({ hub, path }) => ({ urlPattern: `${hub}${path}*` })) });
}
