import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, test, vi } from "vitest";
import { Downloader } from "@/lib/models/downloader";

const FILE = Buffer.alloc(300_000, "0123456789a");
const PATH = "/makers/model/resolve/v1/model.bin";
const hashOf = (bytes: Buffer) => createHash("sha256").update(bytes).digest("hex");

let isLimited = false;
/** Hangs up after every 100 kB, and then refuses once. */
const hub = createServer(({ headers }, response) => {
  const start = Number(headers.range?.match(/\d+/)?.[0] ?? 0);
  if (isLimited) response.writeHead(429, { RateLimit: '"resolvers";r=0;t=1' }).end();
  else {
    response.writeHead(start > 0 ? 206 : 200, { "Content-Length": FILE.length - start });
    response.write(FILE.subarray(start, start + 100_000), () => setTimeout(() => response.destroy(), 50));
  }
  isLimited = !isLimited && start === 0;
}).listen(0, "127.0.0.1");
await once(hub, "listening");
const host = `127.0.0.1:${(hub.address() as AddressInfo).port}`;

const cache = mkdtempSync(join(tmpdir(), "scribe-test-"));
vi.stubEnv("SCRIBE_MODEL_CACHE", cache).stubEnv("HF_ENDPOINT", `http://${host}/`);
const { cachedHubFile, startModelMirror } = await import("@/scripts/lib/model-mirror");
const mirror = await startModelMirror();

afterAll(async () => {
  await mirror.close();
  rmSync(cache, { recursive: true });
});

test("the mirror passes on the hub's ranges and waits", async () => {
  const onWait = vi.fn();
  const bytes = await buffer(new Downloader({ onWait }).read(new URL(mirror.url + PATH), 0, FILE.length));
  expect(hashOf(bytes)).toBe(hashOf(FILE));
  expect(onWait).toHaveBeenNthCalledWith(1, expect.stringContaining("limits downloads for now. Trying again in 1 s."));
});

test("the cache is filled through the same faults", async () => {
  expect(hashOf(readFileSync(await cachedHubFile(PATH)))).toBe(hashOf(FILE));
});

test("the mirror says why Node cannot reach the hub", async () => {
  hub.removeAllListeners("request").on("request", (request) => request.socket.destroy());
  const { status, headers } = await fetch(`${mirror.url}${PATH}.other`);
  hub.close();
  expect(status).toBe(502);
  expect(headers.get("X-Error-Message")).toMatch(new RegExp(`^Could not reach ${host} \\(.+\\)`));
});
