import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import sirv from "sirv";
import { HUB_URL } from "../../lib/whisper/catalogue";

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

const downloads = new Map<string, Promise<void>>();

/** The local copy of a hub file, downloaded first when it is missing. */
export async function cachedHubFile(path: string): Promise<string> {
  const file = join(MODEL_CACHE, path);
  if (existsSync(file)) return file;
  const download = downloads.get(path) ?? save(path, file).finally(() => downloads.delete(path));
  downloads.set(path, download);
  await download;
  return file;
}

async function save(path: string, file: string): Promise<void> {
  const response = await fetch(`${process.env.HF_ENDPOINT ?? HUB_URL}${path}`);
  if (!response.ok || !response.body) throw new HubError(response.status, path);
  await mkdir(dirname(file), { recursive: true });
  const partial = `${file}.${randomUUID()}`;
  try {
    await pipeline(response.body, createWriteStream(partial));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Serves the hub on loopback. Node does the downloading, so its certificate settings apply and not the browser's. */
export async function startModelMirror(): Promise<{ url: string; close(): Promise<void> }> {
  const serve = sirv(MODEL_CACHE, { dev: true, extensions: [] });
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (!HUB_PATH.test(path)) return void response.writeHead(404).end();
    cachedHubFile(path).then(
      () => serve(request, response),
      (error) => response.writeHead(error instanceof HubError ? error.status : 502).end(),
    );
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
