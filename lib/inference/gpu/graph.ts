import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import type { StoredTensor } from "../stored-tensor";

/** The name of a tensor in a graph. */
export type Value = string;

const ELEMENT_TYPES = {
  float32: DataType.FLOAT,
  int8: DataType.INT8,
  uint8: DataType.UINT8,
  int32: DataType.INT32,
  int64: DataType.INT64,
};
type ElementType = keyof typeof ELEMENT_TYPES;

const MICROSOFT = "com.microsoft";

/** Builds an ONNX graph. An operator named "ms.X" is onnxruntime's own X. */
export class Graph {
  private readonly nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  private readonly inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  private readonly outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  private readonly constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  private readonly external = new Map<string, StoredTensor | Promise<StoredTensor>>();
  private names = 0;

  input(type: ElementType, name: string): Value {
    this.inputs.push(valueInfo(name, type));
    return name;
  }

  output(value: Value, name: string): void {
    this.nodes.push({ opType: "Identity", input: [value], output: [name] });
    this.outputs.push(valueInfo(name, "float32"));
  }

  op(type: string, inputs: Value[], attributes: Record<string, number | number[]> = {}): Value {
    const name = `v${this.names++}`;
    this.nodes.push({
      name,
      opType: type.replace("ms.", ""),
      domain: type.startsWith("ms.") ? MICROSOFT : "",
      input: inputs,
      output: [name],
      attribute: Object.entries(attributes).map(([name, value]) =>
        Array.isArray(value)
          ? { name, type: AttributeType.INTS, ints: value.map(BigInt) }
          : { name, type: AttributeType.INT, i: BigInt(value) },
      ),
    });
    return name;
  }

  ints(values: readonly number[]): Value {
    return this.constant("int64", BigInt64Array.from(values, BigInt), [values.length]);
  }

  float(value: number): Value {
    return this.constant("float32", Float32Array.of(value), []);
  }

  /** Its bytes stay outside the graph, so that the runtime keeps one copy. */
  stored(name: string, tensor: StoredTensor | Promise<StoredTensor>): Value {
    this.external.set(name, tensor);
    return name;
  }

  reshape(value: Value, dims: number[]): Value {
    return this.op("Reshape", [value, this.ints(dims)]);
  }

  transpose(value: Value, perm: number[]): Value {
    return this.op("Transpose", [value], { perm });
  }

  /** The runtime could read the Blobs itself, but its streamed reading now and then never ends. */
  async serialize(): Promise<{ model: Uint8Array; externalData: { path: string; data: Uint8Array }[] }> {
    const initializer = [...this.constants];
    const externalData = await Promise.all(
      [...this.external].map(async ([name, tensor]) => {
        const { type, dims, data } = await tensor;
        initializer.push({
          name,
          dataType: ELEMENT_TYPES[type],
          dims: dims.map(BigInt),
          dataLocation: DataLocation.EXTERNAL,
          externalData: [
            { key: "location", value: name },
            { key: "length", value: String(data.size) },
          ],
        });
        return { path: name, data: new Uint8Array(await data.arrayBuffer()) };
      }),
    );
    const opsetImport = [
      { domain: "", version: 17n },
      { domain: MICROSOFT, version: 1n },
    ];
    const graph = { name: "program", node: this.nodes, input: this.inputs, output: this.outputs, initializer };
    return {
      model: toBinary(ModelProtoSchema, create(ModelProtoSchema, { irVersion: 8n, opsetImport, graph })),
      externalData,
    };
  }

  private constant(type: ElementType, data: ArrayBufferView<ArrayBuffer>, dims: number[]): Value {
    const name = `v${this.names++}`;
    const rawData = new Uint8Array(data.buffer);
    this.constants.push({ name, dataType: ELEMENT_TYPES[type], dims: dims.map(BigInt), rawData });
    return name;
  }
}

function valueInfo(name: string, type: ElementType): MessageInitShape<typeof ValueInfoProtoSchema> {
  return { name, type: { value: { case: "tensorType", value: { elemType: ELEMENT_TYPES[type] } } } };
}
