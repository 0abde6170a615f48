import type { Activation, AttentionOptions, Operators, Rows, Tensor } from "../operators";
import { tensorOf } from "../stored-tensor";
import { roundUp } from "./instance";
import { BLOCK_KEYS, GELU, LOG, NO_ACTIVATION, PIECE_ROWS, PRODUCT_ROWS, RELU, SILU, SQUARE } from "./layout";
import { MOST_KEYS, type Pool } from "./pool";
import type { Block, Recording } from "./recording";
import type { Weights } from "./weights";

export interface CpuTensor extends Tensor {
  rows: number;
  block: Block;
  /** Its rows as the product wants them, by format. Several layers may take the same input. */
  packed?: Record<number, Block>;
}

const ACTIVATIONS: Record<Activation, number> = { gelu: GELU, silu: SILU, relu: RELU, square: SQUARE, log: LOG };
const WIDEST_PIECE = 128;

export const temporary = (bytes: number): Block => ({ address: 0, bytes });
export const holding = (data: ArrayBufferView): Block => ({ address: 0, bytes: data.byteLength, data });
export const newTensor = (rows: number, width: number): CpuTensor => ({
  rows,
  width,
  block: temporary(rows * width * 4),
});
export const activationCode = (activation?: Activation) => (activation ? ACTIVATIONS[activation] : NO_ACTIVATION);
export const piecesOf = (rows: number) => Math.ceil(rows / PIECE_ROWS);

/** Records each operator as calls of kernels. */
export class CpuOperators implements Operators {
  constructor(
    protected readonly pool: Pool,
    protected readonly weights: Weights,
    protected readonly recording: Recording,
    /** Of attention's keys and values. */
    protected readonly format: number,
  ) {}

  input({ data, width }: Rows): CpuTensor {
    return { rows: data.length / width, width, block: holding(data) };
  }

  weight(name: string): CpuTensor {
    const { dims } = tensorOf(this.weights.tensors, name);
    return { rows: dims.at(-2) ?? 1, width: dims.at(-1) as number, block: this.weights.floats(name) };
  }

  linear(
    x: CpuTensor,
    name: string,
    { add, activation }: { add?: CpuTensor; activation?: Activation } = {},
  ): CpuTensor {
    const matrix = this.weights.matrix(name);
    const { inputs, outputs, format } = matrix;
    if (inputs !== x.width) throw new Error(`${name} takes ${inputs} inputs, not ${x.width}.`);
    const out = newTensor(x.rows, outputs);
    const down = Math.ceil(x.rows / PRODUCT_ROWS);
    // With few rows, narrower pieces give every thread several.
    const columns = Math.min(WIDEST_PIECE, roundUp((outputs * down) / (6 * this.pool.threads), 16));
    const finish = [activationCode(activation), add?.block ?? 0];
    const product = [columns, this.packed(x, format), x.rows, inputs, format, matrix, outputs];
    this.recording.add("linear", down * Math.ceil(outputs / columns), ...product, ...finish, out.block);
    return out;
  }

  norm({ rows, width, block }: CpuTensor, name: string): CpuTensor {
    const out = newTensor(rows, width);
    const [gain, bias] = [this.weights.floats(`${name}.weight`), this.weights.floats(`${name}.bias`)];
    this.recording.add("norm", piecesOf(rows), block, rows, width, gain, bias, out.block);
    return out;
  }

  add({ rows, width, block }: CpuTensor, other: CpuTensor): CpuTensor {
    const out = newTensor(rows, width);
    this.recording.add("add", piecesOf(rows), block, other.block, rows, width, out.block);
    return out;
  }

  gather({ width, block }: CpuTensor, indices: CpuTensor): CpuTensor {
    const out = newTensor(indices.rows, width);
    this.recording.add("gather", piecesOf(out.rows), block, indices.block, out.rows, width, out.block);
    return out;
  }

  unfold({ rows, width, block }: CpuTensor, { taps, stride, padding }: Parameters<Operators["unfold"]>[1]): CpuTensor {
    const out = newTensor(Math.floor((rows + 2 * padding - taps) / stride) + 1, taps * width);
    this.recording.add("unfold", piecesOf(out.rows), block, rows, width, taps, stride, padding, out.rows, out.block);
    return out;
  }

  attend(q: CpuTensor, k: CpuTensor, v: CpuTensor, options: AttentionOptions): CpuTensor {
    const { heads } = options;
    const headSize = q.width / heads;
    const cache = this.cacheOf(k, v, options);
    const out = newTensor(q.rows, q.width);
    const keys = [headSize, cache, k.rows, this.format];
    this.recording.add("attend", heads * piecesOf(q.rows), q.block, q.rows, q.width, ...keys, out.block);
    return out;
  }

  protected cacheOf(k: CpuTensor, v: CpuTensor, options: AttentionOptions): Block {
    if (k.rows > MOST_KEYS) throw new Error(`Attention takes at most ${MOST_KEYS} keys.`);
    const { heads } = options;
    const cache = temporary(
      heads * this.pool.kernels.headBytes(roundUp(k.rows, BLOCK_KEYS), k.width / heads, this.format),
    );
    this.fill(cache, k, v, options);
    return cache;
  }

  protected fill(cache: Block, k: CpuTensor, v: CpuTensor, { heads, bias }: AttentionOptions): void {
    const inputs = [k.block, v.block, (bias as CpuTensor | undefined)?.block ?? 0];
    this.recording.add("fillCache", heads, ...inputs, k.rows, k.width, k.width / heads, this.format, cache);
  }

  private packed(x: CpuTensor, format: number): Block {
    const known = x.packed?.[format];
    if (known) return known;
    const { kernels } = this.pool;
    const groups = temporary(Math.ceil(x.rows / kernels.groupRows.value) * kernels.groupBytes(x.width, format));
    this.recording.add("packRows", piecesOf(x.rows), x.block, x.rows, x.width, format, groups);
    x.packed = { ...x.packed, [format]: groups };
    return groups;
  }
}
