import { type Browser, browser } from "wxt/browser";
import type { PageMessage } from "./page-messages";
import { acceptPorts, offerPort } from "./ports";
import { CHANNEL, MAX_MESSAGE_LENGTH, MIXER_REQUEST, type PagePacket, type RelayPacket } from "./protocol";

/** Whatever the page sent, this is text within the limit and at most one File. */
function sanitize(data: Partial<Record<keyof PagePacket, unknown>> | null): PagePacket {
  const json = typeof data?.json === "string" ? data.json : "";
  // Dropped without a word, it would leave the panel waiting for its reply.
  if (json.length > MAX_MESSAGE_LENGTH) return { json: JSON.stringify({ type: "too-large" } satisfies PageMessage) };
  return data?.file instanceof File ? { json, file: data.file } : { json };
}

async function fetchMixer(): Promise<Blob> {
  return (await fetch(browser.runtime.getURL("/mixer.js"))).blob();
}

/**
 * Joins each port that an extension page opens to a channel of its own into the page. It opens none itself.
 * The channel's first message names the event in which the page answers. Unlike a message, an event arrives at once,
 * so the panel gets a new timeline before OpenCut spends this thread on drawing it.
 */
export function startRelay(signal: AbortSignal): void {
  function connect(port: Browser.runtime.Port): void {
    if (port.name !== CHANNEL || signal.aborted) return;
    const page = offerPort(CHANNEL);
    const eventType = `${CHANNEL}:${Math.random()}`;
    const forward = (event: Event) =>
      port.postMessage({ ...sanitize((event as CustomEvent).detail), origin: location.origin } satisfies RelayPacket);
    document.addEventListener(eventType, forward);
    page.postMessage(eventType);
    port.onMessage.addListener((request) => page.postMessage(request));

    const hangUp = () => {
      signal.removeEventListener("abort", hangUp);
      document.removeEventListener(eventType, forward);
      page.postMessage(null);
      page.close();
      // Left over from before an update, this script has no extension to say goodbye to.
      if (browser.runtime?.id) port.disconnect();
    };
    port.onDisconnect.addListener(hangUp);
    signal.addEventListener("abort", hangUp);
  }
  browser.runtime.onConnect.addListener(connect);
  // Having a listener at all is the answer to the background's question of whether this tab has our scripts.
  browser.runtime.onMessage.addListener(() => {});
  acceptPorts(MIXER_REQUEST, async (port) => port.postMessage(await fetchMixer().catch(() => null)), signal);
}
