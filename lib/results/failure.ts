import { CANCELLED, type Failed, failed, type Remedy } from "./result";

/** Ends an action or a tool, from any depth, as a failed result. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly remedy: Remedy = "retry",
    readonly data?: unknown,
  ) {
    super(message);
  }
}

/** Errors that cross from a worker keep only their name. */
const BY_NAME: Record<string, Pick<Failed, "code" | "remedy">> = {
  MediaError: { code: "bad-media", remedy: "retry" },
  NoAudioTrackError: { code: "no-sound", remedy: "retry" },
  ServerError: { code: "server-failed", remedy: "settings" },
};

/** The downloader's codes for which another model source may help. */
const SOURCE_FAULTS = ["download-failed", "download-refused", "model-damaged", "model-missing"];

/** Whatever was thrown, as a result. The adapters' errors bring their own `code`. */
export function toFailed(error: unknown): Failed {
  if (error instanceof Failure) {
    return {
      ...failed(error.code, error.message, error.remedy),
      ...(error.data !== undefined && { data: error.data }),
    };
  }
  if (!(error instanceof Error)) return failed("unexpected", String(error));
  const { name, message } = error;
  if (name === "AbortError") return CANCELLED;
  if (name === "QuotaExceededError") {
    return failed("storage-full", "The disk is full, so this was not saved. Free some space and try again.");
  }
  const known = BY_NAME[name];
  if (known) return failed(known.code, message, known.remedy);
  const code = "code" in error && typeof error.code === "string" ? error.code : "unexpected";
  return failed(code, message || `The browser reported ${name}.`, SOURCE_FAULTS.includes(code) ? "settings" : "retry");
}
