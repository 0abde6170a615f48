import { unzipSync } from "fflate";
import { Parser } from "pickleparser";

export interface FloatTensor {
  shape: number[];
  values: Float32Array;
}

/** A PyTorch file of contiguous float32 tensors, by name. Nothing in it is run. */
export function readCheckpoint(bytes: Uint8Array): ReadonlyMap<string, FloatTensor> {
  const files = unzipSync(bytes);
  const toTensor = ([, , key]: string[], offset: number, shape: number[]): FloatTensor => {
    const count = shape.reduce((product, size) => product * size, 1);
    return { shape, values: new Float32Array((files[`archive/data/${key}`] as Uint8Array).buffer, offset * 4, count) };
  };
  const resolve = (_: string, name: string) => (name === "_rebuild_tensor_v2" ? toTensor : () => ({}));
  const parser = new Parser({ nameResolver: { resolve }, persistentResolver: { resolve: (id) => id } });
  return new Map(Object.entries(parser.parse<Record<string, FloatTensor>>(files["archive/data.pkl"] as Uint8Array)));
}
