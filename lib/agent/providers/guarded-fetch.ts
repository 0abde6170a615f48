/** A request that got no answer at all. Browsers do not tell a server that is down from one that refuses our origin. */
export class Unreachable extends Error {}

/** A redirect would carry the key to another address, and cookies are none of a provider's business. */
export const guardedFetch: typeof fetch = (input, init) =>
  fetch(input, { ...init, redirect: "error", credentials: "omit" }).catch((error) => {
    throw init?.signal?.aborted ? error : new Unreachable();
  });
