import { HEAD_SIZE, tensorOf, type WhisperModel } from "../model";
import type { Graph, Value } from "./graph";

/** What one decoder layer keeps of the audio, in whatever form its `Layers` attend to fastest. */
export type Memory = Value[];

export const EMBEDDING = "decoder.embed_tokens.weight";
export const ATTENTION_SCALE = HEAD_SIZE ** -0.5;

/** Whisper's building blocks in plain float32. Each back end overrides those that it can do faster. */
export class Layers {
  readonly width: number;
  readonly heads: number;

  constructor(
    readonly graph: Graph,
    readonly model: WhisperModel,
  ) {
    this.width = model.shape.d_model;
    this.heads = this.width / HEAD_SIZE;
  }

  weight(name: string): Value {
    return this.graph.stored(name, tensorOf(this.model, name));
  }

  /** `x` times each of the named matrices. */
  protected multiply(x: Value, matrices: string[]): Value[] {
    return matrices.map((name) => this.graph.op("MatMul", [x, this.weight(name)]));
  }

  /** Several linear layers on one input, which is prepared only once. */
  linears<const Names extends string[]>(x: Value, names: Names): { [Index in keyof Names]: Value } {
    const products = this.multiply(
      x,
      names.map((name) => `${name}.weight`),
    );
    return products.map((product, index) => {
      const bias = `${names[index]}.bias`;
      return this.model.tensors.has(bias) ? this.graph.op("Add", [product, this.weight(bias)]) : product;
    }) as { [Index in keyof Names]: Value };
  }

  linear(x: Value, name: string): Value {
    return this.linears(x, [name])[0];
  }

  /** A linear layer and its activation. */
  activated(x: Value, name: string): Value {
    return this.gelu(this.multiply(x, [`${name}.weight`])[0] as Value, this.weight(`${name}.bias`));
  }

  protected gelu(x: Value, bias: Value): Value {
    return this.graph.op("ms.BiasGelu", [x, bias]);
  }

  norm(x: Value, name: string): Value {
    return this.graph.op("LayerNormalization", [x, this.weight(`${name}.weight`), this.weight(`${name}.bias`)]);
  }

  /** The second half of a transformer layer, residual included. */
  feedForward(x: Value, layer: string): Value {
    const hidden = this.activated(this.norm(x, `${layer}.final_layer_norm`), `${layer}.fc1`);
    return this.graph.op("Add", [x, this.linear(hidden, `${layer}.fc2`)]);
  }

  /** A score for each token of the vocabulary, and perhaps for some padding after it. */
  logits(x: Value): Value {
    return this.multiply(x, [EMBEDDING])[0] as Value;
  }

  /** The embedding is stored once, as the output layer's matrix, so a token is one of its columns. */
  embed(tokens: Value): Value {
    const columns = this.graph.op("Gather", [this.weight(EMBEDDING), tokens], { axis: 1 });
    return this.graph.transpose(columns, [1, 2, 0]);
  }

  /** Self-attention over one window. `q`, `k`, `v` are [frames, width]; `bias` is [frames], added to each key's score. */
  attendFrames(q: Value, k: Value, v: Value, bias: Value): Value {
    const [queries, keys, values] = [q, k, v].map((x) => this.graph.reshape(x, [1, -1, this.width])) as [
      Value,
      Value,
      Value,
    ];
    const { context } = this.attendMemory(queries, this.floatMemory(keys, values), bias);
    return this.graph.reshape(context, [-1, this.width]);
  }

  /** From keys and values of [rows, frames, width]. */
  remember(k: Value, v: Value): Memory {
    return this.floatMemory(k, v);
  }

  /** `q` is [rows, tokens, width]; `bias` and the returned weights are [rows, heads, tokens, frames]. */
  attendMemory(q: Value, [keys, values]: Memory, bias: Value): { context: Value; weights: Value } {
    const { graph } = this;
    const scores = graph.op("MatMul", [graph.op("Mul", [this.byHead(q), graph.float(ATTENTION_SCALE)]), keys as Value]);
    const weights = graph.op("Softmax", [graph.op("Add", [scores, bias])]);
    return { context: this.joinHeads(graph.op("MatMul", [weights, values as Value])), weights };
  }

  private floatMemory(k: Value, v: Value): Memory {
    return [this.byHead(k, [0, 2, 3, 1]), this.byHead(v)];
  }

  /** [rows, length, width] as [rows, heads, length, 64]. */
  protected byHead(x: Value, order = [0, 2, 1, 3]): Value {
    return this.graph.transpose(this.graph.reshape(x, [0, 0, this.heads, HEAD_SIZE]), order);
  }

  protected joinHeads(x: Value): Value {
    return this.graph.reshape(this.graph.transpose(x, [0, 2, 1, 3]), [0, 0, this.width]);
  }
}
