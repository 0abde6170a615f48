/** Rows of numbers, inside a back end. Operators take widths that are multiples of 16, and any count of rows. */
export interface Tensor {
  readonly width: number;
}

/** Rows of numbers, in JavaScript. A list, such as indices, has a width of 1. */
export interface Rows<Data = Float32Array | Int32Array> {
  data: Data;
  width: number;
}

export const list = (data: Float32Array | Int32Array): Rows => ({ data, width: 1 });

export type Activation = "gelu" | "silu" | "relu" | "square" | "log";

export interface AttentionOptions {
  heads: number;
  /** A list that is added to each key's score. */
  bias?: Tensor;
}

/** What a model is written in. A name is that of a stored tensor, or of a layer with "<name>.weight" and "<name>.bias". */
export interface Operators {
  /** A stored tensor of floats. */
  weight(name: string): Tensor;
  /** `x` times the layer's matrix, plus its bias if it has one, plus `add`, and then the activation. */
  linear(x: Tensor, name: string, options?: { add?: Tensor; activation?: Activation }): Tensor;
  /** Layer normalisation. */
  norm(x: Tensor, name: string): Tensor;
  add(a: Tensor, b: Tensor): Tensor;
  /** The rows that a list names. */
  gather(x: Tensor, indices: Tensor): Tensor;
  /** `taps` neighbouring rows side by side, after `padding` rows of zeros at each end. A convolution is this and `linear`. */
  unfold(x: Tensor, shape: { taps: number; stride: number; padding: number }): Tensor;
  /** Scaled dot-product attention, in which every query sees every key. */
  attend(q: Tensor, k: Tensor, v: Tensor, options: AttentionOptions): Tensor;
}

/** A part of a model. It names operators and computes nothing, and must name the same ones whatever its inputs hold. */
export type Program<Input extends string, Output extends string, Available = Operators> = (
  ops: Available,
  inputs: Record<Input, Tensor>,
) => Record<Output, Tensor>;

export type BackendName = "wasm" | "webgpu";

/** Runs programs on one model's tensors. */
export interface Backend<Available = Operators> {
  /** Pass the same function each time, since a back end may compile it. */
  run<Input extends string, Output extends string>(
    program: Program<Input, Output, Available>,
    inputs: Record<Input, Rows>,
  ): Promise<Record<Output, Rows<Float32Array>>>;
}

export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  convert: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, convert(value, key as Key)]);
  return Object.fromEntries(entries);
}
