import type { StoreMatrix } from "@/lib/inference/quantize";
import type { ParakeetModel } from "@/lib/speech/parakeet/model";
import { convertTensor } from "@/lib/speech/parakeet/quantize";
import reference from "../../fixtures/parakeet/reference.json";

/** The model and the sound of tests/fixtures/parakeet/reference.py. */
export function smallModel(storeMatrix?: StoreMatrix): { model: ParakeetModel; samples: Float32Array } {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return (2 * seed) / 2147483647 - 1;
  };
  const tensors = Object.entries(reference.shapes).flatMap(([name, shape]) => {
    const length = shape.reduce((product, side) => product * side);
    const draw = () =>
      shape.length > 1
        ? random() * Math.sqrt(((name.startsWith("encoder.layers") ? 1 : 9) * shape[0]) / length)
        : random() / 16 + Number(/(weight|running_var)$/.test(name));
    const values = Float32Array.from({ length }, draw);
    if (name === "joint.head.bias") values[27] = -9;
    return convertTensor(name, shape, values, storeMatrix);
  });
  const samples = Float32Array.from({ length: 90_000 }, (_, at) => {
    const time = at / 16_000;
    return random() / 50 + (Math.sin(9 * time) * Math.sin(2000 * time * time)) / 4;
  });
  const pieces = [..."abcdefghijklmnopqrstuvwxyz"];
  return { model: { config: reference.config, pieces, tensors: new Map(tensors) }, samples };
}
