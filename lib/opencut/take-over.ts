import { CHANNEL } from "./protocol";

/**
 * Stops any earlier copy of a content script, which an update of the extension leaves running in open tabs.
 * The signal aborts when a later copy takes over in turn.
 */
export function takeOver(script: string): AbortSignal {
  const type = `${CHANNEL}:${script}`;
  const running = new AbortController();
  document.dispatchEvent(new Event(type));
  document.addEventListener(type, () => running.abort(), { once: true });
  return running.signal;
}
