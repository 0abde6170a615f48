export interface Channel<Message> {
  /** Reaches every listener in every extension page and worker, this one included. */
  post(message: Message): void;
  listen(listener: (message: Message) => void, signal: AbortSignal): void;
}

/**
 * A broadcast stays inside the extension's origin, unlike `runtime.sendMessage`, so a content script can neither
 * hear nor forge one. It carries a File as a handle and does not wake the service worker.
 */
export function defineChannel<Message>(name: string): Channel<Message> {
  let sender: BroadcastChannel | undefined;
  return {
    post(message) {
      sender ??= new BroadcastChannel(name);
      sender.postMessage(message);
    },
    listen(listener, signal) {
      if (signal.aborted) return;
      const receiver = new BroadcastChannel(name);
      receiver.onmessage = ({ data }) => listener(data);
      signal.addEventListener("abort", () => receiver.close(), { once: true });
    },
  };
}
