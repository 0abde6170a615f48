import { Unreachable } from "./guarded-fetch";
import type { Connection } from "./settings";

export const BROKEN_STREAM = "The connection broke before the reply was complete. Try again.";

const MAX_QUOTED_CHARACTERS = 300;

/** The fields of the AI SDK's errors that matter here. A stream's own error part is a plain object or a string. */
interface Fault {
  message?: string;
  statusCode?: number;
  responseBody?: string;
  lastError?: unknown;
}

/** What went wrong and what to do about it, with the key taken out of whatever the server said. */
export function explainFault(error: unknown, connection: Connection): string {
  const fault = (typeof error === "object" && error ? error : { message: String(error) }) as Fault;
  if (fault.lastError) return explainFault(fault.lastError, connection);

  const { provider, address, model, key } = connection;
  const { host } = new URL(address);
  const status = fault.statusCode;
  const said = `${fault.message ?? ""} ${fault.responseBody ?? ""}`;
  const allowOrigin =
    provider === "ollama"
      ? "Start Ollama with OLLAMA_ORIGINS=chrome-extension://* so that it answers extensions."
      : provider === "lmstudio"
        ? "In LM Studio, start the server and switch on Enable CORS."
        : "Check that it allows requests from browser extensions (CORS).";

  if (error instanceof Unreachable) {
    return `${host} did not answer. Check the address in the settings, and that the server is running and you are online. ${allowOrigin}`;
  }
  if (status === 401 || /api[ _-]?key.{0,20}(not valid|invalid|expired)/i.test(said)) {
    return `${host} ${key ? "did not accept the key" : "needs a key"}. Enter a valid one in the settings.`;
  }
  if (status === 403 && !key) return `${host} refused the request. ${allowOrigin}`;
  if (status === 402 || /insufficient_quota|credit balance/i.test(said)) {
    return `Your account at ${host} has no credit left. Add some there, or choose another provider in the settings.`;
  }
  if (status === 429) return `${host} says that you have reached its rate limit. Wait a minute, then try again.`;
  if (
    /(not support|unsupported|not enabled|requires|no endpoints).{0,60}(tool|function.call)|(tool|function.call).{0,60}(not support|unsupported|not enabled|requires)/i.test(
      said,
    )
  ) {
    return `${model} cannot call tools on ${host}. Choose a model that can in the settings. Slash commands work without one.`;
  }
  if (/context.{0,20}(length|size|window)|too long|exceeds the maximum number of tokens/i.test(said)) {
    return `The request was too long for ${model}. Set the context size in the settings to what the model really has.`;
  }
  if (status === 404) return `${host} has no such model or path. Check the address and the model in the settings.`;
  if (status === 200 || error instanceof TypeError || /without a finish reason/.test(said)) return BROKEN_STREAM;

  const advice = status === 403 ? "Check what the key is allowed to do." : "Try again, or check the settings.";
  const message = fault.message || fault.responseBody || "no reason given";
  // Some servers repeat the key, whole or with its middle starred out.
  const quoted = (key ? message.replaceAll(key, "…") : message).replace(/\S*\*{3,}\S*/g, "…");
  return `${host} reported an error${status ? ` (${status})` : ""}: “${quoted.slice(0, MAX_QUOTED_CHARACTERS)}” ${advice}`;
}
