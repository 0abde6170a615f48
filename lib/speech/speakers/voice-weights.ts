import { floatTensor, type StoredTensor, type StoredTensors } from "@/lib/inference/stored-tensor";
import { convertTensor } from "@/lib/speech/whisper/quantize";
import type { FloatTensor } from "./checkpoint";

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
  const tensors = new Map<string, StoredTensor>();
  const setVector = (name: string, values?: Float32Array) =>
    values && tensors.set(name, floatTensor(values, [values.length]));

  for (const [name, { shape, values }] of checkpoint) {
    if (!name.endsWith(".weight")) continue;
    const layer = name.replace(/\.weight$/, "");
    if (shape.length === 1) {
      const { gain, bias } = affineOf(layer);
      setVector(name, gain);
      setVector(`${layer}.bias`, bias);
      continue;
    }
    const rule = NORM_AFTER.find(([pattern]) => pattern.test(layer));
    const { gain, bias } = rule ? affineOf(layer.replace(...rule)) : { bias: valuesOf(`${layer}.bias`) };
    setVector(`${layer}.bias`, bias);
    const order = inputOrder(layer, shape);
    const [outputs, inputs, isExact] = [shape[0] as number, order.length, KEPT_EXACT.test(layer)];
    const matrix = new Float32Array(outputs * inputs);
    for (let output = 0; output < outputs; output++) {
      const [first, factor] = [(output * values.length) / outputs, gain?.[output] ?? 1];
      for (let input = 0; input < inputs; input++) {
        const from = order[input] as number;
        if (from < 0) continue;
        matrix[isExact ? input * outputs + output : output * inputs + input] =
          (values[first + from] as number) * factor;
      }
    }
    if (isExact) tensors.set(name, floatTensor(matrix, [inputs, outputs]));
    else for (const [part, tensor] of convertTensor(name, [outputs, inputs], matrix)) tensors.set(part, tensor);
  }
  return tensors;
}
