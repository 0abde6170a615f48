import type { TimeRange } from "@/lib/transcript/time-range";
import type { Decoded } from "./decoder";
import type { Frames } from "./merge-frames";
import { FRAMES_PER_SECOND } from "./model";

const T = (globalThis as any).TUNE ?? {};

/** For each token, and the end token, how strongly it attends to each 20 ms of the audio. */
export function attentionMap({ attention }: Decoded, { sizes, audible }: Frames): Float32Array[] {
  const length = sizes.slice(0, audible).reduce((sum, size) => sum + size, 0);
  return attention.map((heads) => {
    const row = new Float32Array(length);
    for (let frame = 0, at = 0; frame < audible; frame++) {
      const size = sizes[frame] as number;
      let sum = 0;
      for (const head of heads) sum += head[frame] as number;
      row.fill(sum / size / heads.length, at, at + size);
      at += size;
    }
    return row;
  });
}

/** Gives every frame to one token, in order, so that the tokens get as much of their attention as they can. */
export function alignTokens(map: Float32Array[]): TimeRange[] {
  const length = map[0]?.length ?? 0;
  const advanced = new Uint8Array(map.length * length);
  let above = new Float32Array(length).fill(Number.NEGATIVE_INFINITY);
  map.forEach((row, token) => {
    const best = new Float32Array(length);
    let score = token === 0 ? 0 : Number.NEGATIVE_INFINITY;
    for (let frame = 0; frame < length; frame++) {
      const entering = frame > 0 ? (above[frame - 1] as number) : Number.NEGATIVE_INFINITY;
      if (entering > score) {
        score = entering;
        advanced[token * length + frame] = 1;
      }
      score += row[frame] as number;
      best[frame] = score;
    }
    above = best;
  });
  const ranges = map.map(() => ({ start: 0, end: 0 }));
  let end = length;
  for (let token = map.length - 1, frame = length - 1; token >= 0 && frame >= 0; frame--) {
    if (frame > 0 && !advanced[token * length + frame]) continue;
    ranges[token--] = { start: frame / FRAMES_PER_SECOND, end: end / FRAMES_PER_SECOND };
    end = frame;
  }
  return ranges;
}
