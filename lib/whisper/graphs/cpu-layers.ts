import { HEAD_SIZE, tensorOf } from "../model";
import type { Value } from "./graph";
import { ATTENTION_SCALE, EMBEDDING, Layers, type Memory } from "./layers";

/** int8 arithmetic, which WebAssembly's SIMD does 2.5 times faster than float32. */
export class CpuLayers extends Layers {
  /**
   * The operator quantises its input with one scale for the whole tensor, which drowns ordinary rows beside Whisper's
   * few huge ones. Bringing every row to the same size first gives each row a scale of its own.
   */
  protected override multiply(x: Value, matrices: string[]): Value[] {
    const { graph } = this;
    const size = this.largest(x, -1);
    const even = graph.op("Div", [x, size]);
    const times = (rows: Value, name: string) =>
      graph.op("ms.DynamicQuantizeMatMul", [rows, this.weight(name), this.weight(`${name}.scale`)]);
    const [, inputs] = tensorOf(this.model, matrices[0] as string).dims.slice(0, -1);
    if (inputs === undefined) return matrices.map((name) => graph.op("Mul", [times(even, name), size]));

    // Only the decoder has panels, and its `x` is [rows, tokens, inputs]. All of it meets each panel together.
    const rows = graph.reshape(even, [-1, inputs]);
    const shape = graph.op("Concat", [graph.op("Shape", [x], { end: 2 }), graph.ints([-1])], { axis: 0 });
    return matrices.map((name) => {
      const joined = graph.op("Reshape", [graph.transpose(times(rows, name), [1, 0, 2]), shape]);
      return graph.op("Mul", [joined, size]);
    });
  }

  protected override gelu(x: Value, bias: Value): Value {
    return this.graph.op("ms.FastGelu", [x, bias]);
  }

  /** On a window's many rows these vectorised steps take a third of the time of the single operator, which is scalar. */
  override norm(x: Value, name: string): Value {
    if (!name.startsWith("encoder.")) return super.norm(x, name);
    const { graph } = this;
    const centred = this.centred(x, -1);
    const variance = graph.op("ReduceMean", [graph.op("Mul", [centred, centred])], { axes: [-1] });
    const scale = graph.op("Reciprocal", [graph.op("Sqrt", [graph.op("Add", [variance, graph.float(1e-5)])])]);
    const scaled = graph.op("Mul", [graph.op("Mul", [centred, scale]), this.weight(`${name}.weight`)]);
    return graph.op("Add", [scaled, this.weight(`${name}.bias`)]);
  }

  override embed(tokens: Value): Value {
    const { graph } = this;
    const width = graph.int(tensorOf(this.model, EMBEDDING).dims[2] as number);
    const panel = graph.op("Div", [tokens, width]);
    const place = graph.reshape(graph.op("Mod", [tokens, width]), [0, 0, 1]);
    const column = (name: string) => {
      const columns = graph.transpose(graph.op("Gather", [this.weight(name), panel]), [0, 1, 3, 2]);
      return graph.op("GatherND", [columns, place], { batch_dims: 2 });
    };
    return graph.op("Mul", [graph.cast(column(EMBEDDING), "float32"), column(`${EMBEDDING}.scale`)]);
  }

  /** One head at a time, so that its scores stay in the processor's cache. */
  override attendFrames(q: Value, k: Value, v: Value, bias: Value): Value {
    const { graph, heads } = this;
    const split = (x: Value, axis: number) => graph.ops("Split", [x], heads, { axis });
    const { bytes, scales } = this.quantize(graph.reshape(this.centred(k, 0), [-1, heads, HEAD_SIZE]), -1);
    const keys = split(graph.reshape(graph.transpose(bytes, [1, 2, 0]), [this.width, -1]), 0);
    const keyScales = split(
      graph.reshape(graph.transpose(graph.op("Mul", [scales, graph.float(ATTENTION_SCALE)]), [1, 2, 0]), [-1]),
      0,
    );
    const values = split(v, 1);
    const contexts = split(q, 1).map((query, head) => {
      const inputs = [query, keys[head], keyScales[head], "", bias] as Value[];
      const weights = graph.op("Softmax", [graph.op("ms.DynamicQuantizeMatMul", inputs)]);
      return graph.op("MatMul", [weights, values[head] as Value]);
    });
    return graph.op("Concat", contexts, { axis: 1 });
  }

  /** The decoder reads all of this for every token, so a quarter of the bytes is faster as well as smaller. */
  override remember(k: Value, v: Value): Memory {
    const { graph } = this;
    const shaped = (x: Value) => graph.reshape(x, [0, 0, this.heads, HEAD_SIZE]);
    const keys = this.quantize(shaped(this.centred(k, 1)), -1);
    const values = this.quantize(shaped(v), 1);
    return [
      graph.transpose(keys.bytes, [0, 2, 3, 1]),
      graph.transpose(graph.op("Mul", [keys.scales, graph.float(ATTENTION_SCALE)]), [0, 2, 3, 1]),
      graph.transpose(values.bytes, [0, 2, 1, 3]),
      graph.transpose(values.scales, [0, 2, 1, 3]),
    ];
  }

  override attendMemory(q: Value, memory: Memory, bias: Value): { context: Value; weights: Value } {
    const { graph } = this;
    const [keys, keyScales, values, valueScales] = memory as [Value, Value, Value, Value];
    const queries = this.byHead(q);
    const size = this.largest(queries, -1);
    const scores = graph.op("ms.DynamicQuantizeMatMul", [graph.op("Div", [queries, size]), keys, keyScales]);
    const weights = graph.op("Softmax", [graph.op("Add", [graph.op("Mul", [scores, size]), bias])]);

    // Eight bits would round the many small weights to nothing, so each goes in as a high and a low byte.
    const step = graph.op("Div", [graph.op("ReduceMax", [weights], { axes: [-1] }), graph.float(255)]);
    const steps = graph.op("Div", [weights, step]);
    const high = graph.op("Floor", [steps]);
    const low = graph.op("Mul", [graph.op("Sub", [steps, high]), graph.float(255)]);
    const digits = graph.op("Concat", [high, low], { axis: 2 });
    const sums = graph.op("ms.DynamicQuantizeMatMul", [digits, values, valueScales]);
    const [highSum, lowSum] = graph.ops("Split", [sums], 2, { axis: 2 }) as [Value, Value];
    const sum = graph.op("Add", [highSum, graph.op("Div", [lowSum, graph.float(255)])]);
    return { context: this.joinHeads(graph.op("Mul", [sum, step])), weights };
  }

  /** Keys are centred because what they all share changes no attention weight, and would use up their eight bits. */
  private centred(x: Value, axis: number): Value {
    return this.graph.op("Sub", [x, this.graph.op("ReduceMean", [x], { axes: [axis] })]);
  }

  private largest(x: Value, axis: number): Value {
    const { graph } = this;
    const size = graph.op("ReduceMax", [graph.op("Abs", [x])], { axes: [axis] });
    return graph.op("Add", [size, graph.float(1e-9)]);
  }

  private quantize(x: Value, axis: number): { bytes: Value; scales: Value } {
    const { graph } = this;
    const scales = graph.op("Div", [this.largest(x, axis), graph.float(127)]);
    const zero = graph.constant("int8", Int8Array.of(0), []);
    return { bytes: graph.op("QuantizeLinear", [graph.op("Div", [x, scales]), graph.float(1), zero]), scales };
  }
}
