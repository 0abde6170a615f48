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
import { HUB_URL } from "../../lib/models/catalogue";

/** Hub files, laid out as `<owner>/<name>/resolve/<revision>/<file>`. */
export const MODEL_CACHE = process.env.SCRIBE_MODEL_CACHE ?? join(homedir(), ".cache", "scribe-for-opencut", "hub");

const HUB_PATH = /^(\/\w[\w.-]*){2}\/resolve(\/\w[\w.-]*){2,}$/;

class HubError extends Error {
  constructor(
    readonly status: number,
    path: string,
  ) {
    super(`The model hub answered ${status} for ${path}.`);
  }
}

async function fetchFromHub(path: string, range?: string): Promise<Response & { body: ReadableStream }> {
  const headers = { "Accept-Encoding": "identity", ...(range && { Range: range }) };
  const response = await fetch(`${process.env.HF_ENDPOINT ?? HUB_URL}${path}`, { headers });
  if (!response.ok || !response.body) throw new HubError(response.status, path);
  return response as Response & { body: ReadableStream };
}

/** The local copy of a hub file, downloaded first when it is missing. */
export async function cachedHubFile(path: string): Promise<string> {
  const file = join(MODEL_CACHE, path);
  if (existsSync(file)) return file;
  const { body } = await fetchFromHub(path);
  await mkdir(dirname(file), { recursive: true });
  const partial = `${file}.${randomUUID()}`;
  try {
    await pipeline(body, createWriteStream(partial));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  return file;
}

/**
 * Serves the hub on loopback. Node does the downloading, so its certificate settings apply and not the browser's.
 * A file that is not in the cache streams through, since the extension stores it; with `keep` it is cached first.
 */
export async function startModelMirror({ keep = false } = {}): Promise<{ url: string; close(): Promise<void> }> {
  const serve = sirv(MODEL_CACHE, { dev: true, extensions: [] });
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    const path = request.url ?? "";
    if (!HUB_PATH.test(path)) throw new HubError(404, path);
    if (keep) await cachedHubFile(path);
    if (existsSync(join(MODEL_CACHE, path))) return serve(request, response);
    const { status, headers, body } = await fetchFromHub(path, request.headers.range);
    const passed = [...headers].filter(([name]) => ["content-length", "content-range"].includes(name));
    await pipeline(body, response.writeHead(status, Object.fromEntries(passed)));
  };
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    answer(request, response).catch((error) => {
      if (!response.headersSent) response.writeHead(error instanceof HubError ? error.status : 502).end();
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
