/** A button under a result. A click runs that tool as the user. */
export interface Choice {
  label: string;
  tool: string;
  args: Record<string, unknown>;
}

interface Answer<Data> {
  /** What happened, or would, in a sentence or two. */
  text: string;
  /** For the card. It is stored with the chat, so it is plain data, and refers to words instead of copying them. */
  data: Data;
  /** What the language model reads after `text`, such as the lines that it asked for. It is never stored. */
  detail?: string;
  /** The recordings whose words `text` or `data` repeat all the same. It is deleted with any of their transcripts. */
  quotes?: string[];
  choices?: Choice[];
}

export interface Done<Data = unknown> extends Answer<Data> {
  status: "done";
}

/** Nothing has changed yet. Approving it hands `data` to its tool's `apply`. */
export interface Proposal<Data = unknown> extends Answer<Data> {
  status: "proposal";
}

/** What to offer after a failure: another try, the settings as well, or these ways on. */
export type Remedy = "retry" | "settings" | Choice[];

export interface Failed {
  status: "failed";
  /** For code to tell failures apart, such as "cancelled" or "storage-full". */
  code: string;
  /** Names the cause and, where there is one, the way out. */
  text: string;
  remedy: Remedy;
  /** Plain data for the code that handles this `code`. */
  data?: unknown;
}

/** What every action and tool ends in. */
export type Result<Data = unknown, Proposed = Data> = Done<Data> | Proposal<Proposed> | Failed;

type Extras = Pick<Answer<unknown>, "detail" | "quotes" | "choices">;

export function done(text: string): Done<null>;
export function done<Data>(text: string, data: Data, extras?: Extras): Done<Data>;
export function done(text: string, data: unknown = null, extras?: Extras): Done {
  return { status: "done", text, data, ...extras };
}

export function propose<Data>(text: string, data: Data, extras?: Extras): Proposal<Data> {
  return { status: "proposal", text, data, ...extras };
}

export function failed(code: string, text: string, remedy: Remedy = "retry"): Failed {
  return { status: "failed", code, text, remedy };
}

export const CANCELLED = failed("cancelled", "Cancelled.");

/** The buttons that go with a result. */
export function choicesOf(result: Result): Choice[] {
  if (result.status !== "failed") return result.choices ?? [];
  return Array.isArray(result.remedy) ? result.remedy : [];
}
