import type { FrameSizes } from "./merge-frames";

/** The step after a token still looks at that token's end, which keeps a long vowel from going to the next word. */
const NEXT_STEP_WEIGHT = 0.15;
/** Attention thinner than this on a frame is a token waiting for its sound and not yet hearing it. */
const THIN_ATTENTION = 0.004;

/**
 * For each token, its share of the attention that each 20 ms of the audio got. `lag` is how many frames after a sound
 * this model attends to it.
 */
export function attentionShares(rows: Float32Array[], { sizes, audible }: FrameSizes, lag: number): Float32Array[] {
  const norms = new Float32Array(audible).fill(1e-12);
  for (const row of rows) {
    for (let at = 0; at < audible; at++) norms[at] = (norms[at] as number) + (row[at] as number) ** 2;
  }
  const owners = sizes.slice(0, audible).flatMap((size, frame) => Array<number>(size).fill(frame));
  const lagged = owners.map((_, at) => owners[Math.min(owners.length - 1, Math.max(0, at + lag))] as number);
  return rows.map((row, token) => {
    const next = rows[token + 1] ?? row;
    const shares = new Float32Array(lagged.length);
    for (let at = 0; at < shares.length; at++) {
      const frame = lagged[at] as number;
      const weight = (1 - NEXT_STEP_WEIGHT) * (row[frame] as number) + NEXT_STEP_WEIGHT * (next[frame] as number);
      const firmness = Math.min(1, weight / (sizes[frame] as number) / THIN_ATTENTION);
      shares[at] = (firmness * weight) / Math.sqrt(norms[frame] as number);
    }
    return shares;
  });
}
