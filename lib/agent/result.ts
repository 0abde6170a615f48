/** A button under a result. A click runs that tool as the user. */
export interface Choice {
  label: string;
  tool: string;
  args: Record<string, unknown>;
}

export interface Success<Data> {
  ok: true;
  /** A few sentences for the language model. The user sees them too when the tool has no card. */
  text: string;
  /** For the tool's card. It is stored with the chat, so it is plain data and holds no File. */
  data: Data;
  /** Nothing has changed yet: the user's click hands `data` to the tool's `apply`. */
  proposal?: true;
  choices?: Choice[];
}

export interface Failure {
  ok: false;
  /** Names the cause and, where there is one, the way out. */
  error: string;
  choices?: Choice[];
}

export type ToolResult<Data = unknown> = Success<Data> | Failure;

export const CANCELLED = "Cancelled.";
export const STOPPED = "Stopped.";

export function succeed<Data>(text: string, data: Data, choices?: Choice[]): Success<Data> {
  return { ok: true, text, data, ...(choices && { choices }) };
}

export function propose<Data>(text: string, data: Data): Success<Data> {
  return { ok: true, text, data, proposal: true };
}

export function fail(error: string, choices?: Choice[]): Failure {
  return { ok: false, error, ...(choices && { choices }) };
}

/** Lets a helper deep inside a tool end it with choices. Any other error becomes a failure with its message. */
export class ToolError extends Error {
  constructor(
    message: string,
    readonly choices?: Choice[],
  ) {
    super(message);
  }
}

export function toFailure(error: unknown): Failure {
  return fail(error instanceof Error ? error.message : String(error), (error as ToolError | undefined)?.choices);
}
