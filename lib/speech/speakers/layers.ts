import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";
import { convertTensor } from "@/lib/speech/whisper/quantize";

/** Collects a model's tensors in the form that the kernels take. */
export class Layers {
  readonly tensors = new Map<string, StoredTensor>();

  vector(name: string, values: Float32Array | undefined): void {
    if (values) this.tensors.set(name, floatTensor(values, [values.length]));
  }

  /** A layer's matrix, in eight bits unless it `isExact`. */
  matrix(
    layer: string,
    { outputs, inputs, isExact }: { outputs: number; inputs: number; isExact?: boolean },
    weightOf: (output: number, input: number) => number,
  ): void {
    const values = new Float32Array(outputs * inputs);
    for (let output = 0; output < outputs; output++) {
      for (let input = 0; input < inputs; input++) {
        values[isExact ? input * outputs + output : output * inputs + input] = weightOf(output, input);
      }
    }
    const name = `${layer}.weight`;
    if (isExact) this.tensors.set(name, floatTensor(values, [inputs, outputs]));
    else for (const [part, tensor] of convertTensor(name, [outputs, inputs], values)) this.tensors.set(part, tensor);
  }
}
