import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import sirv from "sirv";
import { CATALOGUE, HUB_URL, hubPath } from "@/lib/models/catalogue";
import { Downloader, unreachable } from "@/lib/models/downloader";
import { ModelError } from "@/lib/models/model-error";

/** Hub files, laid out as `<owner>/<name>/resolve/<revision>/<file>`. */
export const MODEL_CACHE = process.env.SCRIBE_MODEL_CACHE ?? join(homedir(), ".cache", "scribe-for-opencut", "hub");

const HUB_PATH = /^(\/\w[\w.-]*){2}\/resolve(\/\w[\w.-]*){2,}$/;

/** What a browser's downloader needs of the hub's answer, to resume, to wait and to name a cause. */
const PASSED_HEADERS = [
  "content-length",
  "content-range",
  "content-type",
  "retry-after",
  "ratelimit",
  "x-error-message",
];

function upstreamOf(path: string): URL {
  const model = Object.values(CATALOGUE).find((entry) => path.startsWith(hubPath(entry, "")));
  return new URL((model?.hub ?? (process.env.HF_ENDPOINT || HUB_URL)).replace(/\/+$/, "") + path);
}

/** The local copy of a hub file, downloaded first when it is missing. */
export async function cachedHubFile(path: string): Promise<string> {
  const file = join(MODEL_CACHE, path);
  if (existsSync(file)) return file;
  await mkdir(dirname(file), { recursive: true });
  const partial = `${file}.${randomUUID()}`;
  try {
    await pipeline(new Downloader().read(upstreamOf(path)), createWriteStream(partial));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  return file;
}

/** Makes one try and passes on how it went, so that the waiting and resuming are the client's, which shows them. */
async function passThrough(path: string, range: string | undefined, response: ServerResponse): Promise<void> {
  const url = upstreamOf(path);
  const client = new AbortController();
  response.once("close", () => client.abort());
  const { status, headers, body } = await fetch(url, {
    headers: { "Accept-Encoding": "identity", ...(range && { Range: range }) },
    signal: client.signal,
  }).catch((error) => {
    throw new Error(unreachable(url.host, error));
  });
  const passed = new Map([...headers].filter(([name]) => PASSED_HEADERS.includes(name)));
  // The browser takes this answer for the hub's.
  if (status >= 400 && process.env.HF_ENDPOINT && !passed.has("x-error-message")) {
    passed.set("x-error-message", `${url.host} answered ${status}.`);
  }
  // fetch has unpacked such a body.
  if (headers.has("content-encoding")) passed.delete("content-length");
  await pipeline(body ?? [], response.writeHead(status, Object.fromEntries(passed)));
}

export interface ModelMirror {
  url: string;
  close(): Promise<void>;
}

/**
 * Serves the hub on loopback. Node does the downloading, so its certificate settings apply and not the browser's.
 * A file that is not in the cache streams through, since the extension stores it; with `keep` it is cached first.
 */
export async function startModelMirror({ keep = false } = {}): Promise<ModelMirror> {
  const serve = sirv(MODEL_CACHE, { dev: true, extensions: [] });
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    const path = request.url ?? "";
    if (!HUB_PATH.test(path)) return response.writeHead(404).end();
    if (keep) await cachedHubFile(path);
    if (existsSync(join(MODEL_CACHE, path))) return serve(request, response);
    await passThrough(path, request.headers.range, response);
  };
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Access-Control-Expose-Headers", "*");
    answer(request, response).catch((error: Error) => {
      if (response.headersSent) return;
      const status = error instanceof ModelError && error.code === "download-refused" ? 404 : 502;
      response.writeHead(status, { "X-Error-Message": error.message.replace(/[^ -~]+/g, " ") }).end();
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
