import type { StoredTensors } from "@/lib/inference/stored-tensor";
import type { FloatTensor } from "./checkpoint";
import { Layers } from "./layers";

const NORM_EPSILON = 1e-5;
/** The first layer's nine inputs, padded to the narrowest row that the kernels take. */
export const FIRST_WIDTH = 16;
/** The grid that the head leaves. */
export const HEAD = { bands: 10, channels: 32 };

/** The batch norm that follows a layer, and is folded into it. */
const NORM_AFTER: [RegExp, string][] = [
  [/^(head.*)\.conv(\d)$/, "$1.bn$2"],
  [/shortcut\.0$/, "shortcut.1"],
  [/(tdnnd\d+)\.linear1$/, "$1.nonlinear2.batchnorm"],
  [/(tdnn|dense)\.linear$/, "$1.nonlinear.batchnorm"],
  [/transit3\.linear$/, "out_nonlinear.batchnorm"],
];
/** These see too few numbers for their rounding to average out, and cost next to nothing. */
const KEPT_EXACT = /^head\.conv1$|cam_layer\.linear\d$|dense/;

/** Where each input of our matrix lies among those of the checkpoint's. Ours run by frame, then band, then channel. */
function inputOrder(layer: string, [, channels = 0, ...taps]: number[]): number[] {
  const [frames = 1, bands = 1] = taps.toReversed();
  const order = Array.from({ length: frames * bands * channels }, (_, at) => {
    const [frame, band] = [Math.floor(at / (bands * channels)), Math.floor(at / channels) % bands];
    const channel =
      layer === "xvector.tdnn.linear"
        ? (at % HEAD.channels) * HEAD.bands + Math.floor((at % channels) / HEAD.channels)
        : at % channels;
    return (channel * bands + band) * frames + frame;
  });
  while (order.length < FIRST_WIDTH) order.push(-1);
  return order;
}

/** The makers' tensors of CAM++, as the kernels take them. */
export function toVoiceWeights(checkpoint: ReadonlyMap<string, FloatTensor>): StoredTensors {
  const valuesOf = (name: string) => checkpoint.get(name)?.values;
  const affineOf = (norm: string) => {
    const [gains, biases, means] = ["weight", "bias", "running_mean"].map((part) => valuesOf(`${norm}.${part}`));
    const gain = valuesOf(`${norm}.running_var`)?.map((v, at) => (gains?.[at] ?? 1) / Math.sqrt(v + NORM_EPSILON));
    return { gain, bias: gain?.map((factor, at) => (biases?.[at] ?? 0) - (means?.[at] as number) * factor) };
  };
  const layers = new Layers();

  for (const [name, { shape, values }] of checkpoint) {
    if (!name.endsWith(".weight")) continue;
    const layer = name.replace(/\.weight$/, "");
    if (shape.length === 1) {
      const { gain, bias } = affineOf(layer);
      layers.vector(name, gain);
      layers.vector(`${layer}.bias`, bias);
      continue;
    }
    const rule = NORM_AFTER.find(([pattern]) => pattern.test(layer));
    const { gain, bias } = rule ? affineOf(layer.replace(...rule)) : { bias: valuesOf(`${layer}.bias`) };
    layers.vector(`${layer}.bias`, bias);
    const order = inputOrder(layer, shape);
    const outputs = shape[0] as number;
    const stored = values.length / outputs;
    layers.matrix(layer, { outputs, inputs: order.length, isExact: KEPT_EXACT.test(layer) }, (output, input) =>
      input < stored ? (values[output * stored + (order[input] as number)] as number) * (gain?.[output] ?? 1) : 0,
    );
  }
  return layers.tensors;
}
