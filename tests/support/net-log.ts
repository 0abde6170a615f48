import { readFileSync } from "node:fs";

/**
 * The origins that the extension sent requests to, from the file of Chromium's `--log-net-log`. Unlike Playwright's
 * events, that covers the offscreen document and its workers. The file is complete once the browser has closed.
 */
export function originsAskedByExtension(netLogPath: string): string[] {
  const requests = readFileSync(netLogPath, "utf8")
    .split("\n")
    .filter((line) => line.includes('"initiator":"chrome-extension://'))
    .map((line) => /"url":"([^"]+)"/.exec(line)?.[1] ?? "");
  return [...new Set(requests.filter(Boolean).map((url) => new URL(url).origin))];
}
