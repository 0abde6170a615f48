export type ModelErrorCode =
  /** The connection or the server kept failing. */
  | "download-failed"
  /** The server asks for a longer wait than a download sits out. */
  | "download-limited"
  /** The server answered that it will not give the file. */
  | "download-refused"
  | "model-damaged"
  /** It is not stored, or not in the folder that the user chose. */
  | "model-missing"
  | "storage-full"
  | "storage-failed";

/** The message names the cause and the way out. */
export class ModelError extends Error {
  constructor(
    readonly code: ModelErrorCode,
    message: string,
  ) {
    super(message);
  }
}
