import { bytesToHex } from "@noble/hashes/utils.js";
import type { ModelSource } from "./source";

export const MEANING_MODEL = {
  repository: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
};

const FILES = [
  { name: "config.json", bytes: 650, sha256: "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7" },
  {
    name: "tokenizer_config.json",
    bytes: 366,
    sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
  },
  {
    name: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
  {
    name: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
];

export const MEANING_MODEL_BYTES = FILES.reduce((sum, { bytes }) => sum + bytes, 0);

const CACHE = "scribe-meaning";

/** A cache takes only web addresses as keys. This one is never fetched, and is the same whatever the source was. */
const keyOf = (name: string) => `https://meaning.invalid/${name}`;

export function readModelFile(path: string): Promise<Response | undefined> {
  return caches.match(keyOf(path.split(`${MEANING_MODEL.repository}/`).at(-1) ?? ""), { cacheName: CACHE });
}

export async function isMeaningModelStored(): Promise<boolean> {
  return (await Promise.all(FILES.map(({ name }) => readModelFile(name)))).every(Boolean);
}

export async function deleteMeaningModel(): Promise<void> {
  await caches.delete(CACHE);
}

async function open(source: ModelSource, { name, bytes }: (typeof FILES)[number], signal?: AbortSignal) {
  const { repository, revision } = MEANING_MODEL;
  if (typeof source !== "string") {
    const file = source.find((file) => file.size === bytes && name.endsWith(file.name));
    if (!file) throw new Error(`The folder lacks ${name} of ${repository}.`);
    return file.stream();
  }
  const url = new URL(`${source.replace(/\/+$/, "")}/${repository}/resolve/${revision}/${name}`);
  const response = await fetch(url, { signal, cache: "no-store", credentials: "omit" }).catch(() => {
    throw new Error(`Could not reach ${url.host} to download ${repository}. Check the connection and try again.`);
  });
  if (response.ok && response.body) return response.body;
  throw new Error(`${url.host} answered ${response.status} for ${repository}. Check the model source in the settings.`);
}

/** Stores the files that are missing, each only once it is whole and has the right hash. */
export async function installMeaningModel(
  source: ModelSource,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(doneBytes: number): void } = {},
): Promise<void> {
  const cache = await caches.open(CACHE);
  let done = 0;
  for (const file of FILES) {
    if (await readModelFile(file.name)) continue;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        done += chunk.length;
        onProgress?.(done);
        controller.enqueue(chunk);
      },
    });
    const body = (await open(source, file, signal)).pipeThrough(counter);
    const bytes = await new Response(body).arrayBuffer().catch(() => {
      throw new Error(`The download of ${MEANING_MODEL.repository} broke off. Try again.`);
    });
    if (bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))) !== file.sha256) {
      throw new Error(`${file.name} of ${MEANING_MODEL.repository} is damaged, so it was not kept. Try again.`);
    }
    await cache.put(keyOf(file.name), new Response(bytes));
  }
}
