import { DISTANCE_MARGIN } from "@/lib/inference/conformer-operators";
import type { Backend } from "@/lib/inference/operators";
import { floatMatrix, quantizeMatrix } from "@/lib/inference/quantize";
import {
  floatTensor,
  matrixShape,
  type StoredTensor,
  type StoredTensors,
  tensorOf,
} from "@/lib/inference/stored-tensor";
import type { ParakeetModel } from "./model";

// Tensors that are made from several stored ones, once for each load.

/** The most frames that the encoder takes: a window with the sound on either side of it. */
export const MOST_FRAMES = 432;
const SPAN = 2 * (MOST_FRAMES + DISTANCE_MARGIN);

type Named = [string, StoredTensor][];

const floatsOf = async (tensors: StoredTensors, name: string) =>
  new Float32Array(await tensorOf(tensors, name).data.arrayBuffer());

/** `backend` has the stored tensors. */
export async function deriveTensors({ config, tensors }: ParakeetModel, backend: Backend): Promise<Named> {
  const { hidden_size: width, num_attention_heads: heads, num_hidden_layers: count } = config.encoder_config;
  const waves = distanceWaves(width);
  const derived = [...(await byBand(tensors)), ...(await paddedBias(tensors, "joint.head"))];
  for (let index = 0; index < count; index++) {
    const layer = `encoder.layers.${index}`;
    const parts = [withNorm(tensors, `${layer}.conv`), distances(tensors, `${layer}.self_attn`, waves, heads, backend)];
    derived.push(...(await Promise.all(parts)).flat());
  }
  return derived;
}

/** The checkpoint has this layer's inputs channel by channel, and our rows have them band by band. */
async function byBand(tensors: StoredTensors): Promise<Named> {
  const name = "encoder.subsampling.linear.weight";
  const stored = tensorOf(tensors, name);
  const { inputs, outputs, sliceWidth } = matrixShape(stored);
  const channels = tensorOf(tensors, "encoder.subsampling.layers.0.weight").dims.at(-1) as number;
  const from = new Uint8Array(await stored.data.arrayBuffer());
  const to = new Uint8Array(from.length);
  const rows = (outputs / sliceWidth) * inputs;
  const size = from.length / rows;
  for (let row = 0; row < rows; row++) {
    const input = row % inputs;
    const source = row - input + (input % channels) * (inputs / channels) + Math.floor(input / channels);
    for (let at = 0; at < size; at++) to[row * size + at] = from[source * size + at] as number;
  }
  return [[name, { ...stored, data: new Blob([to]) }]];
}

/** As long as the matrix, which was filled up to whole slices. */
async function paddedBias(tensors: StoredTensors, layer: string): Promise<Named> {
  const bias = new Float32Array(matrixShape(tensorOf(tensors, `${layer}.weight`)).outputs);
  bias.set(await floatsOf(tensors, `${layer}.bias`));
  return [[`${layer}.bias`, floatTensor(bias, [bias.length])]];
}

/** The convolution with the batch normalisation after it, as one layer. */
async function withNorm(tensors: StoredTensors, block: string): Promise<Named> {
  const names = ["depthwise_conv.weight", "norm.weight", "norm.bias", "norm.running_mean", "norm.running_var"];
  const [filter, gain, bias, mean, variance] = (await Promise.all(
    names.map((name) => floatsOf(tensors, `${block}.${name}`)),
  )) as [Float32Array, Float32Array, Float32Array, Float32Array, Float32Array];
  const scales = gain.map((value, at) => value / Math.sqrt((variance[at] as number) + 1e-5));
  const weights = filter.map((value, at) => value * (scales[at % scales.length] as number));
  const shifts = bias.map((value, at) => value - (mean[at] as number) * (scales[at] as number));
  return [
    [`${block}.filter.weight`, floatTensor(weights, [filter.length / gain.length, 1, gain.length])],
    [`${block}.filter.bias`, floatTensor(shifts, [gain.length])],
  ];
}

/** The sines and cosines that stand for each distance. */
function distanceWaves(width: number): Float32Array {
  const waves = new Float32Array(SPAN * width);
  for (let column = 0; column < width; column += 2) {
    const rate = 10_000 ** (-column / width);
    for (let row = 0; row < SPAN; row++) {
      waves[row * width + column] = Math.sin((SPAN / 2 - row) * rate);
      waves[row * width + column + 1] = Math.cos((SPAN / 2 - row) * rate);
    }
  }
  return waves;
}

/** The layer that `attendRelative` takes. Made for every window, it would be a twelfth of the encoder's work. */
async function distances(
  tensors: StoredTensors,
  attention: string,
  waves: Float32Array,
  heads: number,
  backend: Backend,
): Promise<Named> {
  const width = waves.length / SPAN;
  const size = width / heads;
  const projection = `${attention}.relative_k_proj`;
  const [{ keys }, ordinary, wanted] = await Promise.all([
    backend.run((ops, { x }) => ({ keys: ops.linear(x, projection) }), { x: { data: waves, width } }),
    floatsOf(tensors, `${attention}.q_proj.bias`),
    floatsOf(tensors, `${attention}.bias_v`),
  ]);
  // A query arrives with its ordinary bias, and should meet the distances with another.
  const change = wanted.map((value, at) => value - (ordinary[at] as number));
  const { data } = keys;
  const columns = new Float32Array(data.length);
  const bias = new Float32Array(heads * SPAN);
  for (let column = 0; column < bias.length; column++) {
    const first = Math.floor(column / SPAN) * size;
    const from = (column % SPAN) * width + first;
    let sum = 0;
    for (let at = 0; at < size; at++) {
      columns[column * size + at] = data[from + at] as number;
      sum += (data[from + at] as number) * (change[first + at] as number);
    }
    bias[column] = sum;
  }
  const store = tensorOf(tensors, `${projection}.weight`).type === "int8" ? quantizeMatrix : floatMatrix;
  return [
    ...store(`${attention}.distances.weight`, columns, { outputs: bias.length, inputs: size, sliceWidth: SPAN }),
    [`${attention}.distances.bias`, floatTensor(bias, [bias.length])],
  ];
}
