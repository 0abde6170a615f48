import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  type GraphProtoSchema,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";

/** The name of a tensor in a graph. */
export type Value = string;

export const ELEMENT_TYPES = {
  float32: DataType.FLOAT,
  int8: DataType.INT8,
  uint8: DataType.UINT8,
  int32: DataType.INT32,
  int64: DataType.INT64,
  bool: DataType.BOOL,
};
export type ElementType = keyof typeof ELEMENT_TYPES;

/** A tensor whose bytes stay outside the graph, so that the runtime reads them once and keeps one copy. */
export interface StoredTensor {
  type: ElementType;
  dims: number[];
  data: Blob;
}

/** A plain number is an integer attribute. */
type Attribute = number | number[] | string | { float: number } | Graph;

const MICROSOFT = "com.microsoft";

/** Builds an ONNX graph. An operator named "ms.X" is onnxruntime's own X. */
export class Graph {
  private readonly nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  private readonly inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  private readonly outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  private readonly initializers = new Map<string, MessageInitShape<typeof TensorProtoSchema>>();
  private readonly root: Graph;
  private readonly external: { path: string; data: Blob }[] = [];
  private names = 0;

  /** With a parent, it is the body of a Loop, and starts with the two inputs that a Loop gives: a count and a flag. */
  constructor(parent?: Graph) {
    this.root = parent?.root ?? this;
    if (parent) this.inputs.push(valueInfo(this.freshName(), "int64", {}), valueInfo(this.freshName(), "bool", {}));
  }

  input(type: ElementType, name: string): Value {
    this.inputs.push(valueInfo(name, type));
    return name;
  }

  output(value: Value, type: ElementType, name: string): void {
    // Renaming copies the tensor, and a Loop takes its body's outputs by their order.
    const asItIs = this.root !== this && this.outputs.every((output) => output.name !== value);
    if (!asItIs) this.nodes.push({ opType: "Identity", input: [value], output: [name] });
    this.outputs.push(valueInfo(asItIs ? value : name, type));
  }

  op(type: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.ops(type, inputs, 1, attributes)[0] as Value;
  }

  /** An operator with several results. */
  ops(type: string, inputs: Value[], count: number, attributes: Record<string, Attribute> = {}): Value[] {
    const output = Array.from({ length: count }, () => this.freshName());
    this.nodes.push({
      name: output[0],
      opType: type.replace("ms.", ""),
      domain: type.startsWith("ms.") ? MICROSOFT : "",
      input: inputs,
      output,
      attribute: Object.entries(attributes).map(([name, value]) => Graph.attribute(name, value)),
    });
    return output;
  }

  ints(values: readonly number[]): Value {
    return this.constant("int64", BigInt64Array.from(values, BigInt), [values.length]);
  }

  int(value: number): Value {
    return this.constant("int64", BigInt64Array.of(BigInt(value)), []);
  }

  float(value: number): Value {
    return this.constant("float32", Float32Array.of(value), []);
  }

  constant(type: ElementType, data: ArrayBufferView, dims: number[]): Value {
    const name = this.freshName();
    const rawData = new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
    this.initializers.set(name, { name, dataType: ELEMENT_TYPES[type], dims: dims.map(BigInt), rawData });
    return name;
  }

  stored(name: string, { type, dims, data }: StoredTensor): Value {
    const { initializers, external } = this.root;
    if (initializers.has(name)) return name;
    external.push({ path: name, data });
    initializers.set(name, {
      name,
      dataType: ELEMENT_TYPES[type],
      dims: dims.map(BigInt),
      dataLocation: DataLocation.EXTERNAL,
      externalData: [
        { key: "location", value: name },
        { key: "length", value: String(data.size) },
      ],
    });
    return name;
  }

  reshape(value: Value, dims: number[]): Value {
    return this.op("Reshape", [value, this.ints(dims)]);
  }

  transpose(value: Value, perm: number[]): Value {
    return this.op("Transpose", [value], { perm });
  }

  cast(value: Value, type: ElementType): Value {
    return this.op("Cast", [value], { to: ELEMENT_TYPES[type] });
  }

  slice(value: Value, axis: number, start: number, end = 2 ** 31 - 1): Value {
    return this.op("Slice", [value, this.ints([start]), this.ints([end]), this.ints([axis])]);
  }

  /** The runtime could read the Blobs itself, but its streamed reading now and then never ends. */
  async serialize(): Promise<{ model: Uint8Array; externalData: { path: string; data: Uint8Array }[] }> {
    const externalData = await Promise.all(
      this.external.map(async ({ path, data }) => ({ path, data: new Uint8Array(await data.arrayBuffer()) })),
    );
    const opsetImport = [
      { domain: "", version: 17n },
      { domain: MICROSOFT, version: 1n },
    ];
    const model = create(ModelProtoSchema, { irVersion: 8n, opsetImport, graph: this.proto() });
    return { model: toBinary(ModelProtoSchema, model), externalData };
  }

  private freshName(): string {
    return `v${this.root.names++}`;
  }

  private proto(): MessageInitShape<typeof GraphProtoSchema> {
    const { nodes: node, inputs: input, outputs: output } = this;
    return { name: this.freshName(), node, input, output, initializer: [...this.initializers.values()] };
  }

  private static attribute(name: string, value: Attribute): MessageInitShape<typeof AttributeProtoSchema> {
    if (typeof value === "number") return { name, type: AttributeType.INT, i: BigInt(value) };
    if (typeof value === "string") return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
    if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
    if (value instanceof Graph) return { name, type: AttributeType.GRAPH, g: value.proto() };
    return { name, type: AttributeType.FLOAT, f: value.float };
  }
}

function valueInfo(name: string, type: ElementType, shape?: object): MessageInitShape<typeof ValueInfoProtoSchema> {
  return { name, type: { value: { case: "tensorType", value: { elemType: ELEMENT_TYPES[type], shape } } } };
}
