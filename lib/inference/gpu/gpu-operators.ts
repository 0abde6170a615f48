import type { Activation, Operators, Tensor } from "../operators";
import { matrixShape, type StoredTensors, tensorOf } from "../stored-tensor";
import { BLOCK, toBlocks } from "./blocks";
import type { Graph, Value } from "./graph";

export interface GpuTensor extends Tensor {
  value: Value;
}

/** Lets onnxruntime multiply in 8-bit integers where the adapter can. */
const INTEGER_ACCURACY = 4;
const END = 2 ** 31 - 1;

/** Writes each operator as nodes of an ONNX graph. Tensors are [rows, width], and lists are [rows]. */
export class GpuOperators implements Operators {
  constructor(
    protected readonly graph: Graph,
    protected readonly tensors: StoredTensors,
  ) {}

  weight(name: string): GpuTensor {
    const tensor = tensorOf(this.tensors, name);
    return { value: this.graph.stored(name, tensor), width: tensor.dims.at(-1) as number };
  }

  linear(
    x: GpuTensor,
    name: string,
    { add, activation }: { add?: GpuTensor; activation?: Activation } = {},
  ): GpuTensor {
    let y = this.multiply(x, `${name}.weight`);
    if (this.tensors.has(`${name}.bias`)) y = this.add(y, this.weight(`${name}.bias`));
    if (add) y = this.add(y, add);
    return this.activate(y, activation);
  }

  norm(x: GpuTensor, name: string): GpuTensor {
    return this.like(x, "LayerNormalization", x, this.weight(`${name}.weight`), this.weight(`${name}.bias`));
  }

  add(a: GpuTensor, b: GpuTensor): GpuTensor {
    return this.like(a, "Add", a, b);
  }

  gather(x: GpuTensor, indices: GpuTensor): GpuTensor {
    return this.like(x, "Gather", x, indices);
  }

  unfold(x: GpuTensor, { taps, stride, padding }: Parameters<Operators["unfold"]>[1]): GpuTensor {
    const { graph } = this;
    const padded = graph.op("Pad", [x.value, graph.ints([padding, 0, padding, 0])]);
    const parts = Array.from({ length: taps }, (_, tap) =>
      graph.op("Slice", [padded, ...[tap, tap + 1 - taps || END, 0, stride].map((value) => graph.ints([value]))]),
    );
    return { value: graph.op("Concat", parts, { axis: 1 }), width: taps * x.width };
  }

  attend(q: GpuTensor, k: GpuTensor, v: GpuTensor, { heads, bias }: { heads: number; bias?: GpuTensor }): GpuTensor {
    const { graph } = this;
    const { width } = q;
    const byHead = (x: Value, order = [1, 0, 2]) =>
      graph.transpose(graph.reshape(x, [-1, heads, width / heads]), order);
    const scaled = graph.op("Mul", [q.value, graph.float((width / heads) ** -0.5)]);
    const scores = graph.op("MatMul", [byHead(scaled), byHead(k.value, [1, 2, 0])]);
    const weights = graph.op("Softmax", [bias ? graph.op("Add", [scores, bias.value]) : scores]);
    const context = graph.transpose(graph.op("MatMul", [weights, byHead(v.value)]), [1, 0, 2]);
    return { value: graph.reshape(context, [-1, width]), width };
  }

  protected activate(x: GpuTensor, activation?: Activation): GpuTensor {
    if (activation === "square") return this.like(x, "Mul", x, x);
    if (activation === "silu") return this.like(x, "Mul", x, this.like(x, "Sigmoid", x));
    return activation ? this.like(x, { gelu: "ms.Gelu", relu: "Relu", log: "Log" }[activation], x) : x;
  }

  /** An int8 matrix stays eight bits wide in the GPU's memory. */
  private multiply(x: GpuTensor, name: string): GpuTensor {
    const { graph, tensors } = this;
    const stored = tensorOf(tensors, name);
    const { inputs, outputs: width } = matrixShape(stored);
    if (stored.type !== "int8") return { value: graph.op("MatMul", [x.value, this.weight(name).value]), width };

    const depth = Math.ceil(inputs / BLOCK) * BLOCK;
    const whole = depth > inputs ? graph.op("Pad", [x.value, graph.ints([0, 0, 0, depth - inputs])]) : x.value;
    const blocks = toBlocks(stored, tensorOf(tensors, `${name}.scale`));
    const matrix = graph.stored(
      name,
      blocks.then(([matrix]) => matrix),
    );
    const scales = graph.stored(
      `${name}.scale`,
      blocks.then(([, scales]) => scales),
    );
    const attributes = { K: depth, N: width, bits: 8, block_size: BLOCK, accuracy_level: INTEGER_ACCURACY };
    return { value: graph.op("ms.MatMulNBits", [whole, matrix, scales], attributes), width };
  }

  /** An operator whose result is as wide as `model`. */
  private like({ width }: GpuTensor, type: string, ...inputs: GpuTensor[]): GpuTensor {
    const values = inputs.map(({ value }) => value);
    return { value: this.graph.op(type, values), width };
  }
}
