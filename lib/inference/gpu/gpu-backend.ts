import { type InferenceSession, Tensor } from "onnxruntime-web/jspi";
import pLimit from "p-limit";
import type { ConformerOperators } from "../conformer-operators";
import { type Backend, mapValues, type Program, type Rows } from "../operators";
import type { StoredTensors } from "../stored-tensor";
import { GpuConformerOperators } from "./gpu-conformer-operators";
import type { GpuTensor } from "./gpu-operators";
import { Graph } from "./graph";

export type CreateSession = (model: Uint8Array, options: InferenceSession.SessionOptions) => Promise<InferenceSession>;

/** Runs programs on onnxruntime, one at a time. Each becomes a graph when it is first run. */
export class GpuBackend implements Backend<ConformerOperators> {
  private readonly sessions = new WeakMap<object, InferenceSession>();
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly tensors: StoredTensors,
    private readonly createSession: CreateSession,
  ) {}

  run<Input extends string, Output extends string>(
    program: Program<Input, Output, ConformerOperators>,
    inputs: Record<Input, Rows>,
  ): Promise<Record<Output, Rows<Float32Array>>> {
    return this.inTurn(async () => {
      const session = this.sessions.get(program) ?? (await this.compile(program, inputs));
      const feeds = mapValues(
        inputs,
        ({ data, width }) => new Tensor(typeOf(data), data, width === 1 ? [data.length] : [data.length / width, width]),
      );
      const outputs = await session.run(feeds);
      const entries = Object.entries(outputs).map(([name, { data, dims }]) => [
        name.slice(OUTPUT.length),
        { data, width: dims.at(-1) },
      ]);
      return Object.fromEntries(entries);
    });
  }

  private async compile<Input extends string>(
    program: Program<Input, string, ConformerOperators>,
    inputs: Record<Input, Rows>,
  ) {
    const graph = new Graph();
    const outputs = program(
      new GpuConformerOperators(graph, this.tensors),
      mapValues(inputs, ({ data, width }, name): GpuTensor => ({ value: graph.input(typeOf(data), name), width })),
    );
    for (const [name, tensor] of Object.entries(outputs)) graph.output((tensor as GpuTensor).value, OUTPUT + name);
    const { model, externalData } = await graph.serialize();
    // The graphs are written as they should run, so optimising them would only slow the start.
    const options = { externalData, graphOptimizationLevel: "disabled", logSeverityLevel: 3 } as const;
    const session = await this.createSession(model, options);
    this.sessions.set(program, session);
    return session;
  }
}

/** An output may have the name of an input, which a graph does not allow. */
const OUTPUT = "out.";

const typeOf = (data: Rows["data"]) => (data instanceof Int32Array ? "int32" : "float32");
