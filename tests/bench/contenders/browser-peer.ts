import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { BrowserContext } from "playwright";
import sirv from "sirv";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import type { Recording } from "../speech-folder";
import type { Contender } from "./contender";

export interface PeerSettings {
  dtype: "q4" | "q8";
  /** A page that is not cross-origin isolated, as OpenCut's is not, gets one thread. */
  isolated: boolean;
}

/** The settings of OpenCut's Captions panel, and the fastest that were found for the same library. */
export const PEERS = {
  opencut: { dtype: "q4", isolated: false },
  tuned: { dtype: "q8", isolated: true },
} satisfies Record<string, PeerSettings>;

/**
 * transformers.js 3.8.1 in a tab. `folder` holds exports named like "whisper-small"; without it they come from the hub.
 * It decodes the file as that library does. It is told the language and times segments only, both in its favour.
 */
export async function startBrowserPeer(
  context: BrowserContext,
  { dtype, isolated }: PeerSettings,
  model: string,
  folder: string | undefined,
  recordings: Recording[],
): Promise<Contender> {
  const library = sirv(new URL("../../../node_modules/transformers-peer/dist", import.meta.url).pathname, {
    dev: true,
  });
  const models = folder && sirv(folder, { dev: true });
  const paths = new Map(recordings.map(({ name, path }) => [`/audio/${encodeURIComponent(name)}`, path]));
  const server = createServer((request, response) => {
    if (isolated) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    }
    const path = paths.get(request.url);
    if (path) createReadStream(path).pipe(response);
    else if (request.url === "/") response.setHeader("Content-Type", "text/html").end();
    else library(request, response, models ? () => models(request, response) : undefined);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const mirror = await startModelMirror({ keep: true });
  const page = await context.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);

  const place = folder
    ? { remoteHost: page.url(), remotePathTemplate: "{model}/" }
    : { remoteHost: mirror.url, remotePathTemplate: "onnx-community/{model}/resolve/main/" };
  const transcriber = await page.evaluateHandle(
    `import("/transformers.min.js").then(async ({ env, pipeline, read_audio }) => {
      Object.assign(env, ${JSON.stringify(place)}, { allowLocalModels: false, useBrowserCache: false });
      Object.assign(env.backends.onnx.wasm, {
        wasmPaths: location.href,
        numThreads: crossOriginIsolated ? navigator.hardwareConcurrency : 1,
      });
      const run = await pipeline("automatic-speech-recognition", ${JSON.stringify(model)}, { dtype: "${dtype}", device: "wasm" });
      return { run, readAudio: read_audio };
    })`,
  );
  return {
    transcribe: ({ name, language }) =>
      transcriber.evaluate(
        async ({ run, readAudio }, { name, language }) => {
          const audio = await readAudio(`/audio/${encodeURIComponent(name)}`, 16_000);
          return (await run(audio, { chunk_length_s: 30, stride_length_s: 5, return_timestamps: true, language })).text;
        },
        { name, language },
      ),
    async close() {
      await Promise.all([page.close(), mirror.close()]);
      server.closeAllConnections();
      server.close();
    },
  };
}
