import type { Value } from "./graph";
import type { Layers } from "./layers";
import { logMel } from "./log-mel";

/**
 * `samples` [n] to `states` [frames, width]: log-mel, the two convolutions, and the positions. Output frame i is frame
 * `sources[i]` of the audio at place `positions[i]` of the window, so one silent frame can stand in for all padding.
 */
export function buildFront(layers: Layers): void {
  const { graph, model } = layers;
  const mel = logMel(graph, graph.input("float32", "samples"), model.shape.num_mel_bins);
  const features = convolve(layers, convolve(layers, mel, "encoder.conv1", 1), "encoder.conv2", 2);
  const frames = graph.op("Gather", [features, graph.input("int32", "sources")]);
  const places = graph.op("Gather", [
    layers.weight("encoder.embed_positions.weight"),
    graph.input("int32", "positions"),
  ]);
  graph.output(graph.op("Add", [frames, places]), "float32", "next");
}

/** Three neighbouring frames side by side make the convolution a linear layer. */
function convolve(layers: Layers, x: Value, name: string, stride: number): Value {
  const { graph } = layers;
  const padded = graph.op("Pad", [x, graph.ints([1, 0, 1, 0])]);
  const taps = [-2, -1, 2 ** 31 - 1].map((end, start) =>
    graph.op("Slice", [padded, ...[start, end, 0, stride].map((value) => graph.ints([value]))]),
  );
  return layers.activated(graph.op("Concat", taps, { axis: 1 }), name);
}

/**
 * Encoder layers `from` up to `to`, on `states` [frames, width]. `bias` [frames] is the logarithm of how many original
 * frames each one stands for, which gives a merged frame the attention that its parts would have had.
 */
export function buildStage(layers: Layers, from: number, to: number): void {
  const { graph, model } = layers;
  let x = graph.input("float32", "states");
  const bias = graph.input("float32", "bias");
  for (let index = from; index < to; index++) {
    const layer = `encoder.layers.${index}`;
    const attention = `${layer}.self_attn`;
    const normed = layers.norm(x, `${attention}_layer_norm`);
    const [q, k, v] = layers.linears(normed, [`${attention}.q_proj`, `${attention}.k_proj`, `${attention}.v_proj`]);
    x = graph.op("Add", [x, layers.linear(layers.attendFrames(q, k, v, bias), `${attention}.out_proj`)]);
    x = layers.feedForward(x, layer);
  }
  graph.output(to === model.shape.encoder_layers ? layers.norm(x, "encoder.layer_norm") : x, "float32", "next");
}
