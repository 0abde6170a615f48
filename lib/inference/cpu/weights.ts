import pLimit from "p-limit";
import { discard } from "../discard";
import { matrixShape, type StoredTensors, tensorOf } from "../stored-tensor";
import { FLOAT32, INT8, PANEL_COLUMNS } from "./layout";
import type { Pool } from "./pool";

/** Enough that the disk and the browser's process stay busy while one tensor is packed. */
const READS_AT_ONCE = 6;

export interface Weight {
  address: number;
  /** Set until its bytes are in place. */
  loading?: Promise<void>;
}

export interface Matrix extends Weight {
  inputs: number;
  outputs: number;
  format: number;
}

/** A model's tensors in the shared memory. Each is read when it is first named, and stays. */
export class Weights {
  private readonly matrices = new Map<string, Matrix>();
  private readonly vectors = new Map<string, Weight>();
  private readonly inTurn = pLimit(READS_AT_ONCE);

  constructor(
    private readonly pool: Pool,
    readonly tensors: StoredTensors,
  ) {}

  floats(name: string): Weight {
    const known = this.vectors.get(name);
    if (known) return known;
    const { heap } = this.pool;
    const { data } = tensorOf(this.tensors, name);
    const weight = { address: heap.allocate(data.size) };
    this.vectors.set(name, weight);
    return this.load(weight, [name], ([bytes]) => heap.bytes(weight.address, data.size).set(bytes as Uint8Array));
  }

  /** A layer's matrix, scales and bias, as panels. */
  matrix(layer: string): Matrix {
    const known = this.matrices.get(layer);
    if (known) return known;
    const { heap, kernels } = this.pool;
    const stored = tensorOf(this.tensors, `${layer}.weight`);
    const { inputs, outputs, sliceWidth } = matrixShape(stored);
    if (inputs % 16 || sliceWidth % 16) throw new Error(`The sides of ${layer} are not multiples of 16.`);
    const format = stored.type === "int8" ? INT8 : FLOAT32;
    const scales = `${layer}.weight.scale`;
    if (format === INT8) tensorOf(this.tensors, scales);
    const address = heap.allocate((outputs / PANEL_COLUMNS) * kernels.panelBytes(inputs, format));
    const matrix = { address, inputs, outputs, format };
    this.matrices.set(layer, matrix);
    return this.load(matrix, [`${layer}.weight`, scales, `${layer}.bias`], (parts) => {
      const copies = parts.map((bytes) => (bytes ? heap.store(bytes) : 0));
      const [values = 0, scales = 0, bias = 0] = copies;
      this.pool.run("packMatrix", outputs / 16, [values, inputs, sliceWidth, format, scales, bias, address]);
      for (const copy of copies) if (copy) heap.free(copy);
    });
  }

  private load<Kind extends Weight>(
    weight: Kind,
    names: string[],
    place: (parts: (Uint8Array | undefined)[]) => void,
  ): Kind {
    weight.loading = this.inTurn(async () => {
      const buffers = await Promise.all(names.map((name) => this.tensors.get(name)?.data.arrayBuffer()));
      const parts = buffers.map((buffer) => buffer && new Uint8Array(buffer));
      place(parts);
      for (const part of parts) if (part) discard(part);
      weight.loading = undefined;
    });
    // The failure is thrown to the program that needs this weight.
    weight.loading.catch(() => {});
    return weight;
  }
}
