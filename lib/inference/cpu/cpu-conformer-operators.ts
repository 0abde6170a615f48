import { type ConformerOperators, type Convolution, DISTANCE_MARGIN } from "../conformer-operators";
import { tensorOf } from "../stored-tensor";
import { activationCode, CpuOperators, type CpuTensor, newTensor, piecesOf } from "./cpu-operators";

export class CpuConformerOperators extends CpuOperators implements ConformerOperators {
  convolveChannels(x: CpuTensor, name: string, { bands, stride, activation }: Convolution): CpuTensor {
    const [rowTaps = 0, bandTaps = 0, channels = 0] = tensorOf(this.weights.tensors, `${name}.weight`).dims;
    const out = newTensor(Math.ceil(x.rows / stride), Math.ceil(bands / stride) * channels);
    const input = [x.block, x.rows, bands, x.width / bands];
    const layer = [this.weights.floats(`${name}.weight`), this.weights.floats(`${name}.bias`)];
    const shape = [rowTaps, bandTaps, channels, stride, activationCode(activation)];
    this.recording.add("convolveChannels", out.rows, ...input, ...layer, ...shape, out.block);
    return out;
  }

  reshape(x: CpuTensor, width: number): CpuTensor {
    return { rows: (x.rows * x.width) / width, width, block: x.block };
  }

  gate({ rows, width, block }: CpuTensor): CpuTensor {
    const out = newTensor(rows, width / 2);
    this.recording.add("gate", piecesOf(rows), block, rows, out.width, out.block);
    return out;
  }

  attendRelative(q: CpuTensor, k: CpuTensor, v: CpuTensor, distances: string): CpuTensor {
    const matrix = this.weights.matrix(distances);
    const heads = q.width / matrix.inputs;
    const span = matrix.outputs / heads;
    const most = span / 2 - DISTANCE_MARGIN;
    if (q.rows > most) throw new Error(`${distances} reaches over ${most} rows, not ${q.rows}.`);
    if (matrix.format !== this.format) throw new Error(`${distances} is not in the format of the model's matrices.`);
    const out = newTensor(q.rows, q.width);
    const keys = [matrix.inputs, this.cacheOf(k, v, { heads }), this.format, matrix, span];
    this.recording.add("attendRelative", heads * piecesOf(q.rows), q.block, q.rows, q.width, ...keys, out.block);
    return out;
  }
}
