import pRetry from "p-retry";
import { type Reply, replySchema } from "./reply";

const RETRIES = 4;
/** Generous, since a small server answers several requests one after another. */
const TIMEOUT_MS = 5 * 60_000;
const MAX_WAIT_SECONDS = 120;
const MAX_QUOTED = 200;

export interface Server {
  /** What comes before `/audio/transcriptions`. */
  address: string;
  model: string;
  key?: string;
}

export class ServerError extends Error {
  override name = "ServerError";

  constructor(
    message: string,
    /** Absent when there was no answer. */
    readonly status?: number,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }

  get mayPass(): boolean {
    return this.status === undefined || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** Posts a form, and again after faults that may pass. Rejects with a `ServerError` that says what to do. */
export function post(server: Server, path: string, form: FormData, signal: AbortSignal, retries = RETRIES) {
  return pRetry(() => postOnce(server, path, form, signal), {
    retries,
    signal,
    randomize: true,
    async shouldRetry(error) {
      if (!(error instanceof ServerError && error.mayPass) || error.retryAfterSeconds > MAX_WAIT_SECONDS) return false;
      await new Promise((resolve) => setTimeout(resolve, error.retryAfterSeconds * 1000));
      return true;
    },
  });
}

async function postOnce(server: Server, path: string, body: FormData, signal: AbortSignal): Promise<Reply> {
  const { host } = new URL(server.address);
  const unreachable = (): never => {
    signal.throwIfAborted();
    throw new ServerError(`${host} did not answer. Check that the server is running, and its address in the settings.`);
  };
  const response = await fetch(`${server.address}${path}`, {
    method: "POST",
    body,
    headers: server.key ? { Authorization: `Bearer ${server.key}` } : {},
    // A redirect would take the audio and the key to an address that the user never chose.
    redirect: "error",
    credentials: "omit",
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  const json = await new Response(text).json().catch(() => undefined);
  const reply = replySchema.safeParse(json);
  if (response.ok && reply.success) return reply.data;

  const { status, headers } = response;
  const said = [json?.error?.message, json?.error, json?.message, json?.detail].find((it) => typeof it === "string");
  const quoted = said ? ` It said: ${(server.key ? said.replaceAll(server.key, "…") : said).slice(0, MAX_QUOTED)}` : "";
  throw new ServerError(`${host} ${explain(status, quoted)}`, status, Number(headers.get("Retry-After")) || 0);
}

function explain(status: number, quoted: string): string {
  // What a server says about a wrong key may hold part of it.
  if (status === 401 || status === 403) return "refused the key. Check it in the settings.";
  if (status === 404) return `does not know that address or model. The address usually ends in /v1.${quoted}`;
  if (status === 429) return `is limiting your requests. Wait, then ask again: the work so far is kept.${quoted}`;
  if (status >= 500) return `failed (${status}). Ask again later: the work so far is kept.${quoted}`;
  if (status >= 400) return `refused the request (${status}). Check the model's name in the settings.${quoted}`;
  return `answered with something that is not a transcript. Check the address in the settings.${quoted}`;
}
