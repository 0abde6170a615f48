/** Why a script cannot be used. Nothing has been changed. */
export class ScriptError extends Error {
  constructor(
    readonly code: "bad-script" | "other-recording" | "too-large",
    message: string,
  ) {
    super(message);
  }
}
