import type { ModelInfo } from "./catalogue";

/** The address of the hub or a mirror, or the files of a folder that the user picked. */
export type ModelSource = string | File[];

/** A fault that may pass by itself, so the download is tried again. */
export class Interrupted extends Error {}

/** A file's bytes from `start` on. */
export async function openFile(
  source: ModelSource,
  model: ModelInfo,
  name: string,
  start = 0,
): Promise<ReadableStream<Uint8Array>> {
  if (typeof source !== "string") return pickFile(source, model, name).slice(start).stream();
  const url = new URL(`${source.replace(/\/+$/, "")}/${model.repository}/resolve/${model.revision}/${name}`);
  const response = await fetch(url, {
    headers: start > 0 ? { Range: `bytes=${start}-` } : {},
    // The HTTP cache would keep a second, four times larger copy.
    cache: "no-store",
    credentials: "omit",
  }).catch(() => {
    throw new Interrupted(`Could not reach ${url.host} to download ${model.id}. Check the connection and try again.`);
  });
  if (!response.ok || !response.body) {
    const Fault = response.status >= 500 || response.status === 429 ? Interrupted : Error;
    throw new Fault(
      `${url.host} answered ${response.status} for ${name} of ${model.id}. Check the model source in the settings.`,
    );
  }
  return response.status === 206 ? response.body : response.body.pipeThrough(skip(start));
}

/** For servers that ignore ranges. */
function skip(count: number): TransformStream<Uint8Array, Uint8Array> {
  let left = count;
  return new TransformStream({
    transform(chunk, controller) {
      if (chunk.length > left) controller.enqueue(chunk.subarray(left));
      left = Math.max(0, left - chunk.length);
    },
  });
}

/** The folder may hold several models: the one wanted is known by the size of its weights. */
function pickFile(files: File[], model: ModelInfo, name: string): File {
  const folderOf = (file: File) => (file.webkitRelativePath ?? "").replace(/[^/]*$/, "");
  const weights = files.find((file) => file.size === model.downloadBytes);
  if (!weights) {
    throw new Error(
      `The folder has no complete model.safetensors of ${model.repository} (${model.downloadBytes} bytes).`,
    );
  }
  const file = files.find((other) => other.name === name && folderOf(other) === folderOf(weights));
  if (!file) throw new Error(`The folder lacks ${name} of ${model.repository}.`);
  return file;
}
