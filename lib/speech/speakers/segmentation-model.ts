import { fromBinary } from "@bufbuild/protobuf";
import { ModelProtoSchema } from "onnx-buf";
import { ChannelBackend } from "@/lib/inference/cpu/channel-backend";
import type { ChannelOperators } from "@/lib/inference/cpu/channel-operators";
import type { CpuTensor } from "@/lib/inference/cpu/cpu-operators";
import { roundUp } from "@/lib/inference/cpu/instance";
import type { Pool } from "@/lib/inference/cpu/pool";
import type { StoredTensors } from "@/lib/inference/stored-tensor";
import { Layers } from "./layers";
import { CLASSES } from "./segmentation";

const FILTERS = { taps: 251, hop: 10 };
const CONVOLUTION_TAPS = 5;
const STATE_SIZE = 128;
/** The number in the export's name of each recurrent layer's biases. Its two matrices follow. */
const RECURRENT_IDS = [783, 826, 869, 912];
const HEAD = { "linear.0": "onnx::MatMul_915", "linear.1": "onnx::MatMul_916", classifier: "onnx::MatMul_917" };
const LEAK_PERCENT = 1;
const NORM_EPSILON = 1e-5;

/** Sides are padded with zeros to the multiples of 16 that the kernels take. */
function toWeights(valuesOf: (name: string) => Float32Array): StoredTensors {
  const layers = new Layers();
  const padded = (values: Float32Array) =>
    Float32Array.from({ length: roundUp(values.length, 16) }, (_, at) => values[at] ?? 0);
  const filters = valuesOf("/sincnet/conv1d.0/Concat_2_output_0");
  layers.matrix("filters", { outputs: 80, inputs: roundUp(FILTERS.taps, 16), isExact: true }, (output, input) =>
    input < FILTERS.taps ? (filters[output * FILTERS.taps + input] as number) : 0,
  );
  for (const stage of [0, 1, 2]) {
    for (const part of ["weight", "bias"])
      layers.vector(`norm${stage}.${part}`, padded(valuesOf(`sincnet.norm1d.${stage}.${part}`)));
    if (stage === 0) continue;
    const [weights, bias] = [valuesOf(`sincnet.conv1d.${stage}.weight`), valuesOf(`sincnet.conv1d.${stage}.bias`)];
    const channels = weights.length / bias.length / CONVOLUTION_TAPS;
    const width = roundUp(channels, 16);
    const shape = { outputs: roundUp(bias.length, 16), inputs: width * CONVOLUTION_TAPS };
    layers.matrix(`convolution${stage}`, shape, (output, input) => {
      const at = (output * channels + (input % width)) * CONVOLUTION_TAPS + Math.floor(input / width);
      return input % width < channels ? (weights[at] ?? 0) : 0;
    });
    layers.vector(`convolution${stage}.bias`, padded(bias));
  }

  const gates = 4 * STATE_SIZE;
  for (const id of RECURRENT_IDS) {
    const [biases, weights, recurrent] = [0, 1, 2].map((part) => valuesOf(`onnx::LSTM_${id + part}`)) as [
      Float32Array,
      Float32Array,
      Float32Array,
    ];
    const inputs = weights.length / 2 / gates;
    layers.matrix(`lstm${id}`, { outputs: 2 * gates, inputs: roundUp(inputs, 16) }, (output, input) =>
      input < inputs ? (weights[output * inputs + input] as number) : 0,
    );
    // Each direction has a bias for the input, and then one for the state.
    const biasOf = (at: number) => (biases[at] as number) + (biases[at + gates] as number);
    layers.vector(
      `lstm${id}.bias`,
      Float32Array.from({ length: 2 * gates }, (_, at) => biasOf(at < gates ? at : at + gates)),
    );
    for (const [index, direction] of ["forwards", "backwards"].entries()) {
      layers.matrix(
        `lstm${id}.${direction}`,
        { outputs: gates, inputs: STATE_SIZE },
        (output, input) => recurrent[(index * gates + output) * STATE_SIZE + input] as number,
      );
    }
  }

  for (const [name, matrix] of Object.entries(HEAD)) {
    const [weights, bias] = [valuesOf(matrix), valuesOf(`${name}.bias`)];
    const shape = { outputs: roundUp(bias.length, 16), inputs: weights.length / bias.length, isExact: true };
    layers.matrix(name, shape, (output, input) =>
      output < bias.length ? (weights[input * bias.length + output] as number) : 0,
    );
    layers.vector(`${name}.bias`, padded(bias));
  }
  return layers.tensors;
}

function network(ops: ChannelOperators, wave: CpuTensor): CpuTensor {
  let x = ops.convolveRows(wave, "filters", FILTERS.hop);
  for (const stage of [0, 1, 2]) {
    if (stage > 0) x = ops.convolveRows(x, `convolution${stage}`, 1);
    x = ops.rectify(ops.poolAndStandardise(x, { absolute: stage === 0 }), `norm${stage}`, LEAK_PERCENT);
  }
  for (const id of RECURRENT_IDS) x = ops.recur(ops.linear(x, `lstm${id}`), `lstm${id}`);
  for (const name of ["linear.0", "linear.1"]) x = ops.rectify(ops.linear(x, name), undefined, LEAK_PERCENT);
  return ops.linear(x, "classifier");
}

/** pyannote's segmentation 3.0, from the weights in its ONNX export. It takes one call at a time. */
export class SegmentationModel {
  private readonly backend: ChannelBackend;
  private readonly wave: { gain: number; bias: number };

  constructor(pool: Pool, file: Uint8Array) {
    const stored = fromBinary(ModelProtoSchema, file).graph?.initializer ?? [];
    const valuesOf = (name: string) =>
      new Float32Array(new Uint8Array(stored.find((tensor) => tensor.name === name)?.rawData ?? []).buffer);
    this.backend = new ChannelBackend(pool, toWeights(valuesOf));
    const [gain = 1, bias = 0] = ["weight", "bias"].map((part) => valuesOf(`sincnet.wav_norm1d.${part}`)[0]);
    this.wave = { gain, bias };
  }

  /** Each frame's score for each of `CLASSES`. It takes a fifth of a second or more. */
  async segment(samples: Float32Array): Promise<Float32Array> {
    let [sum, squares] = [0, 0];
    for (let at = 0; at < samples.length; at++) {
      sum += samples[at] as number;
      squares += (samples[at] as number) ** 2;
    }
    const mean = sum / samples.length;
    const factor = this.wave.gain / Math.sqrt(Math.max(0, squares / samples.length - mean ** 2) + NORM_EPSILON);
    const wave = new Float32Array(samples.length + roundUp(FILTERS.taps, 16) - FILTERS.taps);
    for (let at = 0; at < samples.length; at++) wave[at] = ((samples[at] as number) - mean) * factor + this.wave.bias;

    const { data, width } = await this.backend.run({ data: wave, width: 1 }, network);
    return data.filter((_, at) => at % width < CLASSES.length);
  }
}
