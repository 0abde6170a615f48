import { type Browser, browser } from "wxt/browser";
import { acceptPorts, offerPort } from "./ports";
import { CHANNEL, MAX_MESSAGE_LENGTH, MIXER_REQUEST, type PagePacket, type RelayPacket } from "./protocol";

/** Whatever the page sent, this is text within the limit and at most one File. */
function sanitize(data: Partial<Record<keyof PagePacket, unknown>> | null): PagePacket {
  const json = data?.json;
  // Text that is no message, so that the panel says so instead of waiting for a reply that was dropped.
  if (typeof json !== "string" || json.length > MAX_MESSAGE_LENGTH) return { json: "null" };
  return data?.file instanceof File ? { json, file: data.file } : { json };
}

async function fetchMixer(): Promise<Blob> {
  return (await fetch(browser.runtime.getURL("/mixer.js"))).blob();
}

/** Joins each port that an extension page opens to a channel of its own into the page. It opens none itself. */
export function startRelay(signal: AbortSignal): void {
  function connect(port: Browser.runtime.Port): void {
    if (port.name !== CHANNEL || signal.aborted) return;
    const page = offerPort(CHANNEL);
    page.onmessage = ({ data }) =>
      port.postMessage({ ...sanitize(data), origin: location.origin } satisfies RelayPacket);
    port.onMessage.addListener((request) => page.postMessage(request));

    const hangUp = () => {
      signal.removeEventListener("abort", hangUp);
      page.postMessage(null);
      page.close();
      // Left over from before an update, this script has no extension to say goodbye to.
      if (browser.runtime?.id) port.disconnect();
    };
    port.onDisconnect.addListener(hangUp);
    signal.addEventListener("abort", hangUp);
  }
  browser.runtime.onConnect.addListener(connect);
  acceptPorts(MIXER_REQUEST, async (port) => port.postMessage(await fetchMixer().catch(() => null)), signal);
}
