import { ModelError } from "./model-error";

/** Seconds to wait after each failed try in a row, when the server names no wait. */
const BACKOFF = {
  /** Nothing has ever arrived, so the machine is probably offline, and the user should hear that soon. */
  unreached: [1, 2, 4],
  /** Long enough for a network to come back. */
  interrupted: [0, 1, 2, 4, 8, 15, 30, 60],
  /** Hugging Face names its wait in a header that CORS hides from pages. These outlast its window of five minutes. */
  limited: [5, 10, 20, 40, 60, 60, 60, 60],
};
/** The most seconds that a download waits without getting a byte further. */
const WAIT_LIMIT = 15 * 60;

/** A fault that may pass by itself. The message is a sentence that names the cause. */
export class Interruption extends Error {
  constructor(
    message: string,
    readonly details: { isLimit?: boolean; toldSeconds?: number } = {},
  ) {
    super(message);
  }
}

/** The wait that a refusal asks for, in seconds. A page sees these headers only if the server exposes them. */
export function toldWait({ status, headers }: Response): number | undefined {
  const retryAfter = headers.get("Retry-After") ?? "";
  if (/^\d+(\.\d+)?$/.test(retryAfter)) return Number(retryAfter);
  const untilDate = Date.parse(retryAfter) - (Date.parse(headers.get("Date") ?? "") || Date.now());
  if (untilDate > 0) return untilDate / 1000;
  // Every answer of the hub has this header, as `"resolvers";r=0;t=55`: requests left, and seconds until there are more.
  const limits = status === 429 ? (headers.get("RateLimit")?.split(",") ?? []) : [];
  const resets = limits
    .filter((limit) => !/\br=[1-9]/.test(limit))
    .flatMap((limit) => /\bt=(\d+)/.exec(limit)?.[1] ?? []);
  return resets.length > 0 ? Math.max(...resets.map(Number)) : undefined;
}

/** Decides how long one model's download waits after each interruption, and when it gives up. */
export class Retries {
  private hasProgressed = false;
  private inARow = { limits: 0, others: 0, seconds: 0 };

  progressed(): void {
    this.hasProgressed = true;
    this.inARow = { limits: 0, others: 0, seconds: 0 };
  }

  /** Seconds until the next try. Throws when there is to be none. */
  next({ message, details: { isLimit, toldSeconds } }: Interruption): number {
    const seconds = toldSeconds === undefined ? this.backoff(isLimit) : Math.max(1, toldSeconds);
    this.inARow.seconds += seconds;
    if (this.inARow.seconds <= WAIT_LIMIT) return seconds;
    const when = toldSeconds !== undefined && toldSeconds > 60 ? `in ${Math.ceil(toldSeconds / 60)} min` : "later";
    throw new ModelError(
      isLimit ? "download-limited" : "download-failed",
      `${message} Try again ${when}: the download goes on from where it stopped.`,
    );
  }

  private backoff(isLimit?: boolean): number {
    const others = this.hasProgressed ? BACKOFF.interrupted : BACKOFF.unreached;
    return (isLimit ? BACKOFF.limited[this.inARow.limits++] : others[this.inARow.others++]) ?? Number.POSITIVE_INFINITY;
  }
}
