import { HEAD_SIZE } from "../model";
import { type ElementType, Graph, type Value } from "./graph";
import type { Layers, Memory } from "./layers";

/** Added to a score, it leaves no attention. */
export const MASKED = -1e4;
/** A row stops when its last three tokens have occurred this often: it is looping. */
export const MOST_REPEATS = 8;
/** Above this probability of the no-speech token, a row is not decoded. */
export const NO_SPEECH = 0.8;

/** The audio as the decoder attends to it. */
export interface Audio {
  /** One for each layer. */
  memories: Memory[];
  /** [rows, 1, 1, frames] */
  bias: Value;
}

/** What passes from one step to the next, apart from each layer's keys and values. */
export const STEP_STATE = {
  /** [rows, n]: the prompt at first, then the token just written. */
  tokens: "int64",
  /** [rows, 1] */
  done: "bool",
  /** [rows, steps so far + 1]: each step's last three tokens, as one number. */
  trigrams: "int64",
} satisfies Record<string, ElementType>;

/** What each step reports. */
export const STEP_RESULTS = {
  /** [rows, 1] */
  token: "int64",
  /** [rows, 1] */
  probability: "float32",
  /** [rows, 1]: the probability that one of the watched tokens had. */
  chance: "float32",
  /** [rows, 1, 1, frames]: the mean attention of the alignment heads. */
  alignment: "float32",
} satisfies Record<string, ElementType>;

/**
 * Turns `states` [rows, frames, width] into the decoder's memory, and listens before any text is written.
 *
 * After the start token Whisper predicts the language, or that nobody speaks. Each row of `spans` [rows, 1, spans,
 * frames] is an attention bias that asks this about one part of the window; the first is the whole window. `heard`
 * [rows, spans, n] has the probabilities of the tokens from the first language to no-timestamps.
 */
export function buildOpening(layers: Layers): Audio & { silent: Value } {
  const { graph, model } = layers;
  const { decoder_start_token_id: start, no_timestamps_token_id: noTimestamps } = model.generation;
  const states = graph.input("float32", "states");
  const spans = graph.input("float32", "spans");
  const memories = Array.from({ length: model.shape.decoder_layers }, (_, index) => {
    const attention = `decoder.layers.${index}.encoder_attn`;
    return layers.remember(...layers.linears(states, [`${attention}.k_proj`, `${attention}.v_proj`]));
  });

  const shape = graph.op("Gather", [graph.op("Shape", [spans]), graph.ints([0, 2])]);
  const places = range(graph, graph.int(0), sizeOf(graph, spans, 2));
  const { hidden } = runLayers(layers, {
    tokens: graph.op("Expand", [graph.int(start), shape]),
    positions: graph.ints([0]),
    selfBias: mask(graph, graph.op("Not", [graph.op("Equal", [graph.reshape(places, [-1, 1]), places])])),
    audio: { memories, bias: spans },
  });
  const heard = graph.slice(
    graph.op("Softmax", [graph.slice(layers.logits(hidden), 2, 0, noTimestamps)]),
    2,
    start + 1,
    noTimestamps,
  );
  graph.output(heard, "float32", "heard");
  const noSpeech = graph.reshape(graph.slice(graph.slice(heard, 1, 0, 1), 2, -1), [-1, 1]);
  return {
    memories,
    bias: graph.slice(spans, 2, 0, 1),
    silent: graph.op("Greater", [noSpeech, graph.float(NO_SPEECH)]),
  };
}

/** The names of a step's inputs. Each has an output of the same name after "next.". */
export function stateNames(layerCount: number): string[] {
  return [...Object.keys(STEP_STATE), ...Array.from({ length: 2 * layerCount }, (_, index) => `past.${index}`)];
}

/**
 * Writes one token for every row. `watched` [n] lists tokens whose probability is reported, written or not. The order of
 * its outputs is the one that ONNX's Loop asks of a body.
 */
export function buildStep(layers: Layers, audio: Audio, watched: Value): void {
  const { graph, model } = layers;
  const names = stateNames(model.shape.decoder_layers);
  const types: ElementType[] = names.map((_, index) => Object.values(STEP_STATE)[index] ?? "float32");
  const [tokens, done, trigrams, ...past] = names.map((name, index) =>
    graph.input(types[index] as ElementType, name),
  ) as [Value, Value, Value, ...Value[]];

  const before = sizeOf(graph, past[0] as Value, 2);
  const after = graph.op("Add", [before, sizeOf(graph, tokens, 1)]);
  const positions = range(graph, before, after);
  const future = graph.op("Less", [graph.reshape(positions, [-1, 1]), range(graph, graph.int(0), after)]);
  const { hidden, present, alignment } = runLayers(layers, {
    tokens,
    positions,
    selfBias: mask(graph, future),
    past,
    audio,
  });

  const logits = writable(layers, graph.reshape(layers.logits(graph.slice(hidden, 1, -1)), [0, -1]));
  const probabilities = graph.op("Softmax", [logits]);
  const token = graph.op("ArgMax", [probabilities], { axis: 1 });

  const shifted = graph.op("Mul", [
    graph.op("Mod", [graph.slice(trigrams, 1, -1), graph.int(2 ** 32)]),
    graph.int(2 ** 16),
  ]);
  const trigram = graph.op("Add", [shifted, token]);
  const repeats = graph.op("ReduceSum", [
    graph.cast(graph.op("Equal", [trigrams, trigram]), "float32"),
    graph.ints([1]),
  ]);
  const looping = graph.op("GreaterOrEqual", [repeats, graph.float(MOST_REPEATS)]);
  const ended = graph.op("Equal", [token, graph.int(model.generation.eos_token_id)]);
  const nextDone = graph.op("Or", [done, graph.op("Or", [looping, ended])]);

  graph.output(anyLeft(graph, nextDone), "bool", "going");
  [token, nextDone, graph.op("Concat", [trigrams, trigram], { axis: 1 }), ...present].forEach((value, index) => {
    graph.output(value, types[index] as ElementType, `next.${names[index]}`);
  });
  const probability = graph.op("GatherElements", [probabilities, token], { axis: 1 });
  const chance = graph.op("ReduceSum", [graph.op("Gather", [probabilities, watched], { axis: 1 }), graph.ints([1])]);
  const results = { token, probability, chance, alignment };
  for (const [name, type] of Object.entries(STEP_RESULTS))
    graph.output(results[name as keyof typeof results], type, name);
}

/** The whole decoder as one run, so that neither the memory nor the past ever crosses into JavaScript. */
export function buildLoop(layers: Layers, layersFor: (body: Graph) => Layers): void {
  const { graph, model } = layers;
  const { silent, ...audio } = buildOpening(layers);
  const body = new Graph(graph);
  buildStep(layersFor(body), audio, graph.input("int32", "watched"));

  const prompt = graph.input("int64", "prompt");
  const noPast = graph.input("float32", "noPast");
  const state = [prompt, silent, graph.slice(prompt, 1, -1), ...Array(2 * model.shape.decoder_layers).fill(noPast)];
  const results = Object.entries(STEP_RESULTS);
  const inputs = [graph.input("int64", "steps"), graph.constant("bool", Uint8Array.of(1), []), ...state];
  const outputs = graph.ops("Loop", inputs, state.length + results.length, { body }).slice(state.length);
  results.forEach(([name, type], index) => {
    graph.output(outputs[index] as Value, type, `all.${name}`);
  });
}

export const noPastShape = (rows: number, width: number) => [rows, width / HEAD_SIZE, 0, HEAD_SIZE];

interface LayerInputs {
  tokens: Value;
  positions: Value;
  selfBias: Value;
  past?: Value[];
  audio: Audio;
}

function runLayers(layers: Layers, { tokens, positions, selfBias, past, audio }: LayerInputs) {
  const { graph, model } = layers;
  const places = graph.op("Gather", [layers.weight("decoder.embed_positions.weight"), positions]);
  let x = graph.op("Add", [layers.embed(tokens), places]);
  const present: Value[] = [];
  const aligned: Value[] = [];
  audio.memories.forEach((memory, index) => {
    const layer = `decoder.layers.${index}`;
    const self = `${layer}.self_attn`;
    const qkv = layers.linears(layers.norm(x, `${self}_layer_norm`), [
      `${self}.q_proj`,
      `${self}.k_proj`,
      `${self}.v_proj`,
    ]);
    const inputs = [...qkv, "", "", selfBias, ...(past?.slice(2 * index, 2 * index + 2) ?? [])];
    const [attended, ...kept] = graph.ops("ms.MultiHeadAttention", inputs, past ? 3 : 1, { num_heads: layers.heads });
    present.push(...kept);
    x = graph.op("Add", [x, layers.linear(attended as Value, `${self}.out_proj`)]);

    const cross = `${layer}.encoder_attn`;
    const query = layers.linear(layers.norm(x, `${cross}_layer_norm`), `${cross}.q_proj`);
    const { context, weights } = layers.attendMemory(query, memory, audio.bias);
    x = layers.feedForward(graph.op("Add", [x, layers.linear(context, `${cross}.out_proj`)]), layer);

    const heads = model.generation.alignment_heads.filter(([at]) => at === index).map(([, head]) => head);
    if (past && heads.length > 0)
      aligned.push(graph.slice(graph.op("Gather", [weights, graph.ints(heads)], { axis: 1 }), 2, -1));
  });
  const alignment = past ? graph.op("ReduceMean", [graph.op("Concat", aligned, { axis: 1 })], { axes: [1] }) : "";
  return { hidden: layers.norm(x, "decoder.layer_norm"), present, alignment };
}

/** Rules out the symbols with which subtitles describe sounds, and every special token but the end. */
function writable({ graph, model }: Layers, logits: Value): Value {
  const { suppress_tokens: suppressed, eos_token_id: end } = model.generation;
  const bias = new Float32Array(end + 1);
  for (const token of suppressed) bias[token] = MASKED;
  return graph.op("Add", [graph.slice(logits, 1, 0, end + 1), graph.constant("float32", bias, [bias.length])]);
}

function anyLeft(graph: Graph, done: Value): Value {
  const least = graph.op("ReduceMin", [graph.cast(done, "float32")], { keepdims: 0 });
  return graph.op("Less", [least, graph.float(0.5)]);
}

function sizeOf(graph: Graph, x: Value, axis: number): Value {
  return graph.op("Gather", [graph.op("Shape", [x]), graph.int(axis)]);
}

function range(graph: Graph, from: Value, to: Value): Value {
  return graph.op("Range", [from, to, graph.int(1)]);
}

/** An attention bias, [1, 1, queries, keys], that hides the keys where `hidden` [queries, keys] is true. */
function mask(graph: Graph, hidden: Value): Value {
  return graph.op("Unsqueeze", [
    graph.op("Mul", [graph.cast(hidden, "float32"), graph.float(MASKED)]),
    graph.ints([0, 1]),
  ]);
}
