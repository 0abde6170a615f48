import type { IncomingHttpHeaders } from "node:http";

/** A request, the same for every protocol. */
export interface Prompt {
  system: string;
  messages: { role: "user" | "assistant" | "tool"; text: string }[];
  tools: string[];
}

export interface Reply {
  text?: string;
  /** Arguments given as a string are sent as they are, also when they are no JSON. */
  calls?: { tool: string; args: unknown }[];
  /** Ends as a reply does that has reached the model's limit. */
  tooLong?: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: each protocol picks its own request apart.
export type Json = any;

/** One provider's API, as far as a chat with tools uses it. */
export interface Protocol {
  basePath: string;
  chatPath: RegExp;
  keyOf(headers: IncomingHttpHeaders): unknown;
  wrongKey(key: unknown): { status: number; body: object };
  error(status: number, message: string): object;
  models(names: string[]): object;
  /** Throws at what the provider refuses. */
  read(body: Json, headers: IncomingHttpHeaders): Prompt;
  /** Server-sent events: the reply itself, and those that end it. */
  stream(reply: Reply): { events: string[]; ending: string[] };
}

export const event = (data: object, name?: string) =>
  `${name ? `event: ${name}\n` : ""}data: ${JSON.stringify(data)}\n\n`;

/** A text in the small pieces in which models send it. */
export const pieces = (text = "") => text.match(/.{1,12}/gsu) ?? [];

export const argumentPieces = (args: unknown) => pieces(typeof args === "string" ? args : JSON.stringify(args));
