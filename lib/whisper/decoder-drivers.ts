import { Tensor } from "onnxruntime-web/jspi";
import type { Backend } from "./backend";
import { buildLoop, buildOpening, buildStep, noPastShape, STEP_RESULTS, stateNames } from "./graphs/decoder-graphs";
import { Graph } from "./graphs/graph";
import type { WhisperModel } from "./model";

export interface DecoderFeeds {
  states: Tensor;
  spans: Tensor;
  prompt: Tensor;
  watched: Tensor;
  /** The most tokens to write. */
  steps: number;
}

/** `heard` from the opening, and the results of every step one after another. */
export interface DecoderOutputs {
  heard: Float32Array;
  token: BigInt64Array;
  probability: Float32Array;
  chance: Float32Array;
  alignment: Float32Array;
}

export type Driver = (feeds: DecoderFeeds) => Promise<DecoderOutputs>;

const noPast = (model: WhisperModel, prompt: Tensor) =>
  new Tensor(new Float32Array(), noPastShape(prompt.dims[0] as number, model.shape.d_model));

/** For the CPU, where every tensor that crosses into JavaScript is copied. */
export async function loopDriver(model: WhisperModel, backend: Backend): Promise<Driver> {
  const graph = new Graph();
  buildLoop(new backend.Layers(graph, model), (body) => new backend.Layers(body, model));
  const session = await backend.compile(graph);
  return async ({ steps, ...feeds }) => {
    const outputs = await session.run({
      ...feeds,
      noPast: noPast(model, feeds.prompt),
      steps: new Tensor(BigInt64Array.of(BigInt(steps)), []),
    });
    return {
      heard: outputs.heard?.data as Float32Array,
      token: outputs["all.token"]?.data as BigInt64Array,
      probability: outputs["all.probability"]?.data as Float32Array,
      chance: outputs["all.chance"]?.data as Float32Array,
      alignment: outputs["all.alignment"]?.data as Float32Array,
    };
  };
}

/** For the GPU, which has no Loop but keeps the memory and the past in its buffers between runs. */
export async function stepDriver(model: WhisperModel, backend: Backend): Promise<Driver> {
  const openingGraph = new Graph();
  const stepGraph = new Graph();
  const audio = buildOpening(new backend.Layers(openingGraph, model));
  const carried: string[] = [];
  const carry = (value: string) => {
    const name = `audio.${carried.length}`;
    carried.push(name);
    openingGraph.output(value, "float32", name);
    return stepGraph.input("float32", name);
  };
  openingGraph.output(audio.silent, "bool", "silent");
  const carriedAudio = { memories: audio.memories.map((memory) => memory.map(carry)), bias: carry(audio.bias) };
  buildStep(new backend.Layers(stepGraph, model), carriedAudio, stepGraph.input("int32", "watched"));
  const names = stateNames(model.shape.decoder_layers);
  const pastNames = names.filter((name) => name.startsWith("past."));
  const opening = await backend.compile(openingGraph, carried);
  const step = await backend.compile(
    stepGraph,
    pastNames.map((name) => `next.${name}`),
  );

  return async ({ states, spans, prompt, watched, steps }) => {
    const { heard, silent, ...memory } = await opening.run({ states, spans });
    const rows = prompt.dims[0] as number;
    let state: Record<string, Tensor> = {
      tokens: prompt,
      done: silent as Tensor,
      trigrams: new Tensor(new BigInt64Array(rows), [rows, 1]),
      ...Object.fromEntries(pastNames.map((name) => [name, noPast(model, prompt)])),
    };
    const results: Record<string, BlobPart[]> = Object.fromEntries(Object.keys(STEP_RESULTS).map((name) => [name, []]));
    const disposePast = () => {
      for (const name of pastNames) state[name]?.dispose();
    };
    try {
      for (let count = 0; count < steps; count++) {
        const outputs = await step.run({ ...memory, ...state, watched });
        disposePast();
        state = Object.fromEntries(names.map((name) => [name, outputs[`next.${name}`] as Tensor]));
        for (const [name, parts] of Object.entries(results)) parts.push(outputs[name]?.data as BlobPart);
        if (!outputs.going?.data[0]) break;
      }
    } finally {
      disposePast();
      for (const tensor of Object.values(memory)) tensor.dispose();
    }
    const joined = (name: keyof typeof STEP_RESULTS) => new Blob(results[name]).arrayBuffer();
    return {
      heard: heard?.data as Float32Array,
      token: new BigInt64Array(await joined("token")),
      probability: new Float32Array(await joined("probability")),
      chance: new Float32Array(await joined("chance")),
      alignment: new Float32Array(await joined("alignment")),
    };
  };
}
