import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";

export interface Upload {
  path: string;
  authorization?: string;
  form: FormData;
  samples: Float32Array;
}

/** A plain object is sent as JSON. */
export type Answer = (upload: Upload) => object | Response | Promise<object | Response>;

const WAVE_HEADER = 44;

/** A loopback server for OpenAI's audio API, whose answers the test scripts. */
export async function startTranscriptionServer(answer: Answer) {
  const uploads: Upload[] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const { "content-type": type = "", authorization } = request.headers;
    const form = await new Response(new Uint8Array(body), { headers: { "content-type": type } }).formData();
    const pcm = new Int16Array(await (form.get("file") as File).arrayBuffer(), WAVE_HEADER);
    const samples = Float32Array.from(pcm, (sample) => sample / 32_767);
    const upload = { path: request.url ?? "", authorization, form, samples };
    uploads.push(upload);
    const given = await mock.answer(upload);
    const reply = given instanceof Response ? given : Response.json(given);
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const mock = {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    uploads,
    answer,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return mock;
}

/** In OpenAI's shape: one word in the middle of the upload. */
export function oneWord({ samples }: Upload, word = "Hello"): object {
  const duration = samples.length / SAMPLE_RATE;
  const [start, end] = [duration * 0.4, duration * 0.6];
  const text = ` ${word}.`;
  return { language: "english", duration, text, segments: [{ text, start, end }], words: [{ word, start, end }] };
}
