import type { Plan } from "@/lib/timeline/plan";

/** Names the panel's port to a tab, and the message that hands the page its end of that connection. */
export const CHANNEL = "scribe-for-opencut";

/** The one thing that the page can ask for: the code of the worker that mixes an export. */
export const MIXER_REQUEST = `${CHANNEL}:mixer`;

/** The most characters in one message from the page. */
export const MAX_MESSAGE_LENGTH = 32_000_000;

/** The most characters in a name or an error from the page. */
export const MAX_NAME_LENGTH = 2000;

/** What the panel can ask of the page, by name and argument. */
export interface Calls {
  getContext: undefined;
  /** Answers once the timeline, if it has changed, has been reported. */
  reportTimeline: undefined;
  getAssetFile: string;
  apply: Plan;
  mixDown: { sceneName: string; id?: string };
  seek: number;
  play: { start: number; end: number } | undefined;
  pause: undefined;
  undo: undefined;
  redo: undefined;
}

export interface Request<Method extends keyof Calls = keyof Calls> {
  id: number;
  /** The page refuses the request unless this project is the open one. */
  projectId: string;
  method: Method;
  argument: Calls[Method];
}

/** Stops the request with that id. */
export interface Cancellation {
  cancel: number;
}

/** For a call that takes a while. */
export interface Progress {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress(fraction: number): void;
}

/** How a call tells of itself before it ends. Only calls that change the project are shown. */
export interface Reporter extends Progress {
  onShown(): void;
}

/** All that the relay lets through from the page. As text, its size is known before anything parses it. */
export interface PagePacket {
  json: string;
  file?: File;
}

/** The origin is added in the isolated world, where the page cannot forge it. */
export interface RelayPacket extends PagePacket {
  origin: string;
}
