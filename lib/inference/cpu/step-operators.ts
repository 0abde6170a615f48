import type { ConformerOperators } from "../conformer-operators";
import type { Tensor } from "../operators";
import { CpuConformerOperators } from "./cpu-conformer-operators";
import { type CpuTensor, holding, newTensor } from "./cpu-operators";
import { roundUp } from "./instance";
import type { KeyCache } from "./key-cache";

/** The keys that a query sees: those from the first number up to the second, and all from the third on. */
export type View = readonly [from: number, to: number, rest: number];

/** Neighbouring rows of a tensor that belong together: one view for each. */
export interface Sequence {
  cache: KeyCache;
  views: readonly View[];
}

/**
 * What writing token by token needs besides. Only the CPU has these: a step is a few rows, whose caches change in place
 * and whose choice JavaScript needs before the next step.
 */
export interface StepOperators extends ConformerOperators {
  /** Columns of a layer's matrix, as rows. */
  embed(name: string, columns: Tensor): Tensor;
  /** Fills an empty cache from `CpuBackend.createCache`. */
  remember(cache: KeyCache, k: Tensor, v: Tensor, bias?: Tensor): void;
  /** Adds each sequence's rows to its cache, which is a growing one. */
  extend(sequences: Sequence[], k: Tensor, v: Tensor): void;
  /** `weights` has the attention of the `watched` heads side by side, in order, each as wide as the others. */
  attendEach(q: Tensor, sequences: Sequence[], watched?: readonly number[]): { context: Tensor; weights: Tensor };
  /** The softmax of each row plus `bias`, as its likeliest column, that one's probability, and those of `columns`. */
  choose(x: Tensor, bias: Tensor, columns: Tensor): Tensor;
}

export class CpuStepOperators extends CpuConformerOperators implements StepOperators {
  embed(name: string, columns: CpuTensor): CpuTensor {
    const matrix = this.weights.matrix(name);
    const out = newTensor(columns.rows, matrix.inputs);
    this.recording.add("readColumn", out.rows, matrix, matrix.inputs, matrix.format, columns.block, out.block);
    return out;
  }

  remember(cache: KeyCache, k: CpuTensor, v: CpuTensor, bias?: CpuTensor): void {
    cache.reserve(k.rows);
    cache.count = k.rows;
    this.fill(cache, k, v, { heads: cache.heads, bias });
  }

  extend(sequences: Sequence[], k: CpuTensor, v: CpuTensor): void {
    const places: number[] = [];
    for (const { cache, views } of sequences) {
      cache.reserve(cache.count + views.length);
      for (const _ of views) places.push(cache.address, cache.capacity, cache.count++);
    }
    const { heads, headSize } = (sequences[0] as Sequence).cache;
    const table = holding(new Int32Array(places));
    this.recording.add("extendCaches", heads, k.block, v.block, k.rows, k.width, headSize, table);
  }

  attendEach(q: CpuTensor, sequences: Sequence[], watched: readonly number[] = []) {
    const table: number[] = [];
    const seen: number[] = [];
    let span = 0;
    for (const { cache, views } of sequences) {
      table.push(seen.length / 3, views.length, cache.address, cache.capacity, cache.count);
      for (const view of views) for (const key of view) seen.push(Math.min(key, cache.count));
      span = Math.max(span, roundUp(cache.count, 16));
    }
    const { heads, headSize, format } = (sequences[0] as Sequence).cache;
    const context = newTensor(q.rows, q.width);
    const weights = newTensor(q.rows, watched.length * span);
    const keys = [headSize, holding(new Int32Array(table)), holding(new Int32Array(seen)), format];
    const report = [watched.reduce((bits, head) => bits | (1 << head), 0), span, weights.block];
    this.recording.add("attendEach", heads * sequences.length, q.block, q.width, ...keys, context.block, ...report);
    return { context, weights };
  }

  choose(x: CpuTensor, bias: CpuTensor, columns: CpuTensor): CpuTensor {
    const out = newTensor(x.rows, 2 + columns.rows);
    this.recording.add("choose", x.rows, x.block, x.width, bias.block, columns.block, columns.rows, out.block);
    return out;
  }
}
