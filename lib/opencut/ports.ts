/** Opens a private channel to the extension's other script in this page, which takes it with `acceptPorts`. */
export function offerPort(name: string): MessagePort {
  const { port1, port2 } = new MessageChannel();
  window.postMessage(name, location.origin, [port2]);
  return port1;
}

export function acceptPorts(name: string, accept: (port: MessagePort) => void, signal: AbortSignal): void {
  window.addEventListener(
    "message",
    ({ source, data, ports: [port] }) => source === window && data === name && port && accept(port),
    { signal },
  );
}
