import { quantizeMatrix, type StoreMatrix } from "@/lib/inference/quantize";
import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";

/** Matrices are stored in slices of this many outputs, which the quantiser fills within the processor's cache. */
const SLICE = 16;

/** Turns one tensor of NVIDIA's checkpoint into what we store: matrices as int8, the rest as float32. */
export function convertTensor(
  checkpointName: string,
  shape: number[],
  values: ArrayLike<number>,
  storeMatrix: StoreMatrix = quantizeMatrix,
): [string, StoredTensor][] {
  const name = checkpointName.replace(/lstm\.(weight|bias)_(\w\w)_l(\d+)$/, "lstm.$3.$2.$1");
  // What is added to every query is a bias of its layer.
  if (name.endsWith(".bias_u")) return [[name.replace("bias_u", "q_proj.bias"), floatTensor(values, [values.length])]];
  if (shape.length < 2 || name.endsWith(".bias_v")) return [[name, floatTensor(values, [values.length])]];

  const [outputs = 0, channels, ...taps] = shape;
  const inputs = values.length / outputs;
  if (channels === 1) {
    const filter = Float32Array.from(
      values,
      (_, at) => values[(at % outputs) * inputs + Math.floor(at / outputs)] as number,
    );
    return [[name, floatTensor(filter, [taps[0] as number, taps[1] ?? 1, outputs])]];
  }
  // Half of a feed-forward block's result is added to its input.
  const weights = name.endsWith(".linear2.weight") ? halved(values) : values;
  return storeMatrix(name, weights, { outputs, inputs, sliceWidth: SLICE });
}

function halved(values: ArrayLike<number>): Float32Array {
  const halves = new Float32Array(values);
  for (let at = 0; at < halves.length; at++) halves[at] = (halves[at] as number) / 2;
  return halves;
}
