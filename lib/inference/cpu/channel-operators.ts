import { CpuOperators, type CpuTensor, newTensor, temporary } from "./cpu-operators";
import { PIECE_ROWS } from "./layout";

/** How a convolution reads a grid, whose tensor has a row for each band of each frame. Counts of taps are odd. */
export interface Patch {
  bands?: number;
  frameTaps?: number;
  frameStride?: number;
  dilation?: number;
  bandTaps?: number;
  /** Divides `bands`. */
  bandStride?: number;
}

type Finish = Parameters<CpuOperators["linear"]>[2];

const piecesOf = (rows: number) => Math.ceil(rows / PIECE_ROWS);

/** The operators of the small convolutional and recurrent networks. Only the CPU has them. */
export class ChannelOperators extends CpuOperators {
  /** The layer's matrix has its inputs frame by frame, then band by band, then channel by channel. */
  convolveGrid(x: CpuTensor, name: string, patch: Patch, options?: Finish): CpuTensor {
    const { bands = 1, frameTaps = 1, frameStride = 1, dilation = 1, bandTaps = 1, bandStride = 1 } = patch;
    const frames = x.rows / bands;
    const rows = Math.ceil(frames / frameStride) * (bands / bandStride);
    const { format, groups, multiply } = this.productOf(name, rows);
    const shape = [frames, bands, x.width, frameTaps, frameStride, dilation, bandTaps, bandStride];
    this.recording.add("packPatches", piecesOf(rows), x.block, ...shape, rows, format, groups);
    return multiply(options);
  }

  /** A convolution along the rows, with no padding. The layer's matrix takes as many of them as it has inputs for. */
  convolveRows(x: CpuTensor, name: string, stride: number): CpuTensor {
    const { inputs } = this.weights.matrix(name);
    const rows = Math.floor((x.rows - inputs / x.width) / stride) + 1;
    const { format, groups, multiply } = this.productOf(name, rows);
    this.recording.add("packWindows", piecesOf(rows), x.block, rows, inputs, stride * x.width, format, groups);
    return multiply();
  }

  /** Each channel's gain and bias if a layer is named. What is then below zero keeps `leakPercent` of itself. */
  rectify({ rows, width, block }: CpuTensor, name?: string, leakPercent = 0): CpuTensor {
    const out = newTensor(rows, width);
    const affine = ["weight", "bias"].map((part) => (name ? this.weights.floats(`${name}.${part}`) : 0));
    this.recording.add("rectify", piecesOf(rows), block, rows, width, ...affine, leakPercent, out.block);
    return out;
  }

  /** The largest of each three rows, and then each channel with a mean of 0 and a variance of 1. */
  poolAndStandardise({ rows, width, block }: CpuTensor, { absolute }: { absolute: boolean }): CpuTensor {
    const out = newTensor(Math.floor(rows / 3), width);
    this.recording.add("poolAndStandardise", 1, block, out.rows, width, Number(absolute), out.block);
    return out;
  }

  /** A bidirectional LSTM with the layers "<name>.forwards" and "<name>.backwards", on its input's share of the gates. */
  recur({ rows, block }: CpuTensor, name: string): CpuTensor {
    const [forwards, backwards] = [this.weights.matrix(`${name}.forwards`), this.weights.matrix(`${name}.backwards`)];
    const out = newTensor(rows, 2 * forwards.inputs);
    this.recording.add("recur", 2, block, rows, forwards.inputs, forwards.format, forwards, backwards, out.block);
    return out;
  }

  /** For each `span` rows, their mean plus the mean of all rows. */
  poolContext({ rows, width, block }: CpuTensor, span: number): CpuTensor {
    const out = newTensor(Math.ceil(rows / span), width);
    this.recording.add("poolContext", width / 4, block, rows, width, span, out.block);
    return out;
  }

  /** `x` with more channels: `added` times the sigmoid of `gates`, which has a row for each `span` rows. */
  appendGated({ rows, width, block }: CpuTensor, added: CpuTensor, gates: CpuTensor, span: number): CpuTensor {
    const out = newTensor(rows, width + added.width);
    const gated = [added.block, added.width, gates.block, span];
    this.recording.add("appendGated", piecesOf(rows), block, rows, width, ...gated, out.block);
    return out;
  }

  /** A layer's product with rows that a kernel packs straight into `groups`. */
  private productOf(name: string, rows: number) {
    const { kernels } = this.pool;
    const { format, inputs: width } = this.weights.matrix(name);
    const groups = temporary(Math.ceil(rows / kernels.groupRows.value) * kernels.groupBytes(width, format));
    const multiply = (options?: Finish) =>
      this.linear({ rows, width, block: groups, packed: { [format]: groups } }, name, options);
    return { format, groups, multiply };
  }
}
