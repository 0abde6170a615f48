import { ModelError } from "./model-error";
import { Interruption, Retries, toldWait } from "./retry";

/** A connection that delivers nothing for this long counts as broken. */
const STALL_SECONDS = 30;
const READ_AHEAD_BYTES = 32e6;

export interface DownloaderOptions {
  signal?: AbortSignal;
  /** Called each second of a wait, with a sentence that says why and for how long. */
  onWait?(waiting: string): void;
}

/** Fetches the files of one model, in a page or in Node, and after any interruption goes on at the next byte. */
export class Downloader {
  private readonly retries = new Retries();

  constructor(private readonly options: DownloaderOptions = {}) {}

  /** A file's bytes from `start` on. Without its `size`, the file ends where a response ends cleanly. */
  async *read(url: URL, start = 0, size?: number): AsyncGenerator<Uint8Array> {
    for (let position = start; ; ) {
      try {
        for await (const chunk of request(url, position, size, this.options.signal)) {
          position += chunk.length;
          this.retries.progressed();
          yield chunk;
        }
        return;
      } catch (error) {
        this.options.signal?.throwIfAborted();
        if (!(error instanceof Interruption)) throw error;
        await this.wait(this.retries.next(error), error.message);
      }
    }
  }

  private async wait(seconds: number, cause: string): Promise<void> {
    const end = Date.now() + seconds * 1000;
    for (let left = seconds * 1000; left > 0; left = end - Date.now()) {
      this.options.onWait?.(`${cause} Trying again in ${Math.ceil(left / 1000)} s.`);
      await new Promise((resolve) => setTimeout(resolve, Math.min(left, 1000)));
      this.options.signal?.throwIfAborted();
    }
  }
}

/** Node says why a request failed. A browser does not tell a page. */
export function unreachable(host: string, error: unknown): string {
  const { cause } = error as { cause?: { message?: string; code?: string } };
  const reason = cause?.message || cause?.code;
  return reason ? `Could not reach ${host} (${reason}).` : `Could not reach ${host}. Check the connection.`;
}

/** One try at the bytes from `start` on. */
async function* request(url: URL, start: number, size?: number, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const connection = new AbortController();
  /** Only time spent waiting for the network counts towards a stall. */
  async function watch<Result>(step: Promise<Result>, describe: (error: unknown) => string): Promise<Result> {
    const watchdog = setTimeout(() => connection.abort(), STALL_SECONDS * 1000);
    try {
      return await step;
    } catch (error) {
      throw new Interruption(
        connection.signal.aborted ? `${url.host} sent nothing for ${STALL_SECONDS} s.` : describe(error),
      );
    } finally {
      clearTimeout(watchdog);
    }
  }

  try {
    const fetching = fetch(url, {
      // A range of this form needs no preflight. Any other header, even If-Range, would.
      headers: start > 0 ? { Range: `bytes=${start}-` } : {},
      // The HTTP cache would keep a second, four times larger copy.
      cache: "no-store",
      credentials: "omit",
      signal: AbortSignal.any(signal ? [signal, connection.signal] : [connection.signal]),
    });
    const response = await watch(fetching, (error) => unreachable(url.host, error));
    const next = readAhead(checkedBody(response, url, size));

    // A server that ignores ranges starts again, and what we have already is skipped.
    let position = response.status === 206 ? start : 0;
    const ignoresRange = position < start;
    const brokeOff = () =>
      `The connection to ${url.host} broke off${ignoresRange ? ", and that server cannot resume a file" : ""}.`;
    for (;;) {
      const value = await watch(next(), brokeOff);
      if (!value) break;
      const fresh = value.subarray(Math.max(0, start - position));
      position += value.length;
      if (fresh.length > 0) yield fresh;
    }
    if (position < (size ?? start)) throw new Interruption(brokeOff());
  } finally {
    connection.abort();
  }
}

/**
 * A body that breaks off discards whatever had arrived and was not read yet, so it is read ahead of the quantiser.
 * Returns a function that gives the next chunk, and fails only after the last.
 */
function readAhead(body: ReadableStream<Uint8Array>): () => Promise<Uint8Array | undefined> {
  const queue = new ByteLengthQueuingStrategy({ highWaterMark: READ_AHEAD_BYTES });
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({}, undefined, queue);
  const piping = body.pipeTo(writable, { preventAbort: true });
  piping.catch(() => writable.close());
  const reader = readable.getReader();
  return async () => (await reader.read()).value ?? piping.then(() => undefined);
}

function checkedBody(response: Response, url: URL, size?: number): ReadableStream<Uint8Array> {
  const { status, headers, body } = response;
  const { host } = new URL(response.url || url);
  const name = url.pathname.split("/").at(-1);
  const isWebPage =
    headers.get("Content-Type")?.startsWith("text/html") && Number(headers.get("Content-Length")) !== size;
  if (status === 200 && isWebPage) {
    throw new ModelError(
      "download-refused",
      `${host} sent a web page in place of ${name}. Sign in to the network if it asks for that, or check the model source in the settings.`,
    );
  }
  if (response.ok && body) return body;

  const toldSeconds = toldWait(response);
  if (status === 429) throw new Interruption(`${host} limits downloads for now.`, { isLimit: true, toldSeconds });
  if (status === 416) {
    throw new ModelError(
      "model-damaged",
      `${name} on ${host} is cut short. Choose another model source in the settings.`,
    );
  }
  // The hub gives its reason in this header, and so does the command line's mirror.
  const reason = headers.get("X-Error-Message")?.slice(0, 300);
  if (status >= 500 || status === 408) throw new Interruption(reason ?? `${host} answered ${status}.`, { toldSeconds });
  throw new ModelError(
    "download-refused",
    `${host} answered ${status} for ${name}${reason ? ` (${reason})` : ""}. Check the model source in the settings.`,
  );
}
