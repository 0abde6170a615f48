export const EDITOR_ERROR_CODES = [
  // Nothing was changed.
  /** The timeline is no longer the one that the plan was made from. Planning again cures it. */
  "stale",
  "other-scene",
  /** The tab no longer shows the project. */
  "closed",
  "exporting",
  /** The page or its project format is not one that we know. */
  "unsupported",
  /** The project is also open in another tab, whose next save would overwrite the change. */
  "other-tab",
  /** OpenCut's storage holds a version of the project that this tab has not seen, or none. */
  "outdated",
  /** The result would be malformed. */
  "invalid",
  "missing-file",
  /** OpenCut could not save the change, so it was undone. */
  "not-saved",
  "failed",

  // The timeline was changed, or may have been.
  /** OpenCut could not save the change, and it could not be undone. */
  "left-unsaved",
  /** The tab went away before the save was seen. */
  "unconfirmed",
] as const;

export type EditorErrorCode = (typeof EDITOR_ERROR_CODES)[number];

/** Why a call to the editor failed. Code decides by `code`; the message tells the user what happened and what to do. */
export class EditorError extends Error {
  constructor(
    readonly code: EditorErrorCode,
    message: string,
  ) {
    super(message);
  }

  static from(error: unknown): EditorError {
    if (error instanceof EditorError) return error;
    return new EditorError("failed", error instanceof Error ? error.message : String(error));
  }
}

export const projectClosed = (): EditorError =>
  new EditorError("closed", "That project is no longer open in its tab. Open it and try again.");

export const saveUnconfirmed = (): EditorError =>
  new EditorError(
    "unconfirmed",
    "The project was closed before Scribe saw the change saved. Open it again and check whether the change is there.",
  );
