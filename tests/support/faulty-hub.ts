import { once } from "node:events";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer, type OutgoingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { cachedHubFile } from "@/scripts/lib/model-mirror";

export interface HubFaults {
  /** Hangs up on every request. */
  offline?: boolean;
  /** Hangs up after this many bytes of each answer. */
  dropEvery?: number;
  /** Changes the byte at this place, in any file that has one. */
  corruptAt?: number;
  /** The hub's answer in place of its redirect, to a request from that byte on. */
  refuse?(start: number): { status: number; headers?: OutgoingHttpHeaders } | undefined;
}

const CORS = { "Access-Control-Allow-Origin": "*" };

async function listen(name: string, listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  // Chromium takes any name under `localhost` for this machine, and the extension has no permission for these.
  return { server, url: `http://${name}:${(server.address() as AddressInfo).port}` };
}

/** A hub that redirects to a download host, as Hugging Face does. Neither answers a preflight. */
export async function startFaultyHub([hubName, filesName] = ["hub.localhost", "files.localhost"]) {
  const startOf = (range?: string) => Number(range?.match(/\d+/)?.[0] ?? 0);
  const files = await listen(filesName, async ({ url = "", method, headers }, response) => {
    if (method !== "GET") return void response.writeHead(405).end();
    const { dropEvery = Number.POSITIVE_INFINITY, corruptAt = -1 } = hub.faults;
    const path = await cachedHubFile(url);
    const { size } = await stat(path);
    const start = startOf(headers.range);
    const answer = { url, start, end: start };
    hub.answers.push(answer);
    const range = start > 0 && { "Content-Range": `bytes ${start}-${size - 1}/${size}` };
    response.writeHead(range ? 206 : 200, { ...CORS, ...range, "Content-Length": size - start });
    const closed = once(response, "close");
    for await (const chunk of createReadStream(path, { start, end: start + dropEvery - 1, highWaterMark: 2 ** 20 })) {
      if (response.destroyed) return;
      if (answer.end <= corruptAt && corruptAt < answer.end + chunk.length) chunk[corruptAt - answer.end] ^= 1;
      answer.end += chunk.length;
      await Promise.race([new Promise((resolve) => response.write(chunk, resolve)), closed]);
    }
    if (answer.end < size) response.destroy();
    else response.end();
  });
  const front = await listen(hubName, ({ url = "", method, headers }, response) => {
    if (hub.faults.offline) return void response.destroy();
    if (method !== "GET") return void response.writeHead(405).end();
    const refusal = hub.faults.refuse?.(startOf(headers.range));
    response
      .writeHead(refusal?.status ?? 302, { ...CORS, ...(refusal ? refusal.headers : { Location: files.url + url }) })
      .end();
  });
  const hub = {
    url: front.url,
    faults: {} as HubFaults,
    /** The bytes that the download host sent for each request. */
    answers: [] as { url: string; start: number; end: number }[],
    close() {
      for (const { server } of [front, files]) server.close().closeAllConnections();
    },
  };
  return hub;
}
