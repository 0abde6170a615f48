import type { ConformerOperators, Convolution } from "../conformer-operators";
import { floatTensor, matrixShape, type StoredTensor, tensorOf } from "../stored-tensor";
import { GpuOperators, type GpuTensor } from "./gpu-operators";
import type { Value } from "./graph";

export class GpuConformerOperators extends GpuOperators implements ConformerOperators {
  convolveChannels(x: GpuTensor, name: string, { bands, stride, activation }: Convolution): GpuTensor {
    const { graph } = this;
    const [rowTaps = 0, bandTaps = 0, channels = 0] = tensorOf(this.tensors, `${name}.weight`).dims;
    const group = x.width / bands;
    const image = graph.transpose(graph.reshape(x.value, [1, -1, bands, group]), [0, 3, 1, 2]);
    const taps = graph.reshape(this.weight(`${name}.weight`).value, [1, rowTaps, bandTaps, channels]);
    const padding = [rowTaps >> 1, bandTaps >> 1];
    const y = graph.op("Conv", [image, graph.transpose(taps, [3, 0, 1, 2]), this.weight(`${name}.bias`).value], {
      group,
      kernel_shape: [rowTaps, bandTaps],
      strides: [stride, stride],
      pads: [...padding, ...padding],
    });
    const width = Math.ceil(bands / stride) * channels;
    return this.activate({ value: graph.reshape(graph.transpose(y, [0, 2, 3, 1]), [-1, width]), width }, activation);
  }

  reshape(x: GpuTensor, width: number): GpuTensor {
    return { value: this.graph.reshape(x.value, [-1, width]), width };
  }

  gate(x: GpuTensor): GpuTensor {
    const { graph } = this;
    const width = x.width / 2;
    const half = (from: number) => this.slice(x.value, 1, graph.ints([from]), graph.ints([from + width]));
    return { value: graph.op("Mul", [half(0), graph.op("Sigmoid", [half(width)])]), width };
  }

  attendRelative(q: GpuTensor, k: GpuTensor, v: GpuTensor, distances: string): GpuTensor {
    const { graph, tensors } = this;
    const name = `${distances}.weight`;
    const stored = tensorOf(tensors, name);
    const { inputs: headSize, sliceWidth: span } = matrixShape(stored);
    const heads = q.width / headSize;
    const matrix = graph.stored(
      name,
      stored.type === "int8" ? toFloats(stored, tensorOf(tensors, `${name}.scale`)) : stored,
    );
    const bias = graph.reshape(this.weight(`${distances}.bias`).value, [heads, 1, span]);
    const queries = graph.transpose(graph.reshape(q.value, [-1, heads, headSize]), [1, 0, 2]);
    const byDistance = graph.op("Add", [graph.op("MatMul", [queries, matrix]), bias]);

    // Read from the middle of its first row, in rows that are one shorter, each row starts at its first key.
    const rows = graph.op("Shape", [q.value], { end: 1 });
    const length = graph.op("Mul", [rows, graph.ints([span - 1])]);
    const middle = graph.ints([span / 2]);
    const padded = graph.op("Pad", [graph.reshape(byDistance, [heads, -1]), graph.ints([0, 0, 0, span])]);
    const skewed = graph.reshape(this.slice(padded, 1, middle, graph.op("Add", [middle, length])), [
      heads,
      -1,
      span - 1,
    ]);
    const scores = graph.op("Mul", [this.slice(skewed, 2, graph.ints([0]), rows), graph.float(headSize ** -0.5)]);
    return this.attend(q, k, v, { heads, bias: { value: scores, width: 1 } });
  }

  private slice(value: Value, axis: number, from: Value, to: Value): Value {
    return this.graph.op("Slice", [value, from, to, this.graph.ints([axis])]);
  }
}

async function toFloats(stored: StoredTensor, storedScales: StoredTensor): Promise<StoredTensor> {
  const { inputs, sliceWidth } = matrixShape(stored);
  const scales = new Float32Array(await storedScales.data.arrayBuffer());
  const scaleOf = (at: number) =>
    scales[Math.floor(at / sliceWidth / inputs) * sliceWidth + (at % sliceWidth)] as number;
  const values = new Float32Array(new Int8Array(await stored.data.arrayBuffer()));
  for (let at = 0; at < values.length; at++) values[at] = (values[at] as number) * scaleOf(at);
  return floatTensor(values, stored.dims);
}
