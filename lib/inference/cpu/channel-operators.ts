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

const piecesOf = (rows: number) => Math.ceil(rows / PIECE_ROWS);

/** The operators of a convolutional network. Only the CPU has them. */
export class ChannelOperators extends CpuOperators {
  /** The layer's matrix has its inputs frame by frame, then band by band, then channel by channel. */
  convolveGrid(x: CpuTensor, name: string, patch: Patch, add?: CpuTensor): CpuTensor {
    const { bands = 1, frameTaps = 1, frameStride = 1, dilation = 1, bandTaps = 1, bandStride = 1 } = patch;
    const { kernels } = this.pool;
    const { format } = this.weights.matrix(name);
    const frames = x.rows / bands;
    const rows = Math.ceil(frames / frameStride) * (bands / bandStride);
    const width = frameTaps * bandTaps * x.width;
    const groups = temporary(Math.ceil(rows / kernels.groupRows.value) * kernels.groupBytes(width, format));
    const shape = [frames, bands, x.width, frameTaps, frameStride, dilation, bandTaps, bandStride];
    this.recording.add("packPatches", piecesOf(rows), x.block, ...shape, rows, format, groups);
    return this.linear({ rows, width, block: groups, packed: { [format]: groups } }, name, { add });
  }

  /** Nothing below zero, after each channel's gain and bias if a layer is named. */
  rectify({ rows, width, block }: CpuTensor, name?: string): CpuTensor {
    const out = newTensor(rows, width);
    const affine = ["weight", "bias"].map((part) => (name ? this.weights.floats(`${name}.${part}`) : 0));
    this.recording.add("rectify", piecesOf(rows), block, rows, width, ...affine, out.block);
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
}
