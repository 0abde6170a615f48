import pLimit from "p-limit";
import { type Backend, mapValues, type Program, type Rows } from "../operators";
import type { StoredTensors } from "../stored-tensor";
import type { CpuTensor } from "./cpu-operators";
import { KeyCache } from "./key-cache";
import { FLOAT32, INT8 } from "./layout";
import type { Pool } from "./pool";
import { Recording } from "./recording";
import { CpuStepOperators, type StepOperators } from "./step-operators";
import { Weights } from "./weights";

/** Runs programs on our kernels, one at a time, in the order asked. */
export class CpuBackend implements Backend<StepOperators> {
  private readonly weights: Weights;
  private readonly inTurn = pLimit(1);
  /** Attention is as exact as the model's matrices. */
  private readonly format: number;

  constructor(
    private readonly pool: Pool,
    tensors: StoredTensors,
  ) {
    this.weights = new Weights(pool, tensors);
    this.format = [...tensors.values()].some(({ type }) => type === "int8") ? INT8 : FLOAT32;
  }

  /** A growing cache holds floats, because a scale for a block of values cannot be known before the block is full. */
  createCache(heads: number, headSize: number, kind: "filled" | "growing"): KeyCache {
    return new KeyCache(this.pool, heads, headSize, kind === "filled" ? this.format : FLOAT32);
  }

  run<Input extends string, Output extends string>(
    program: Program<Input, Output, StepOperators>,
    inputs: Record<Input, Rows>,
  ): Promise<Record<Output, Rows<Float32Array>>> {
    return this.inTurn(() => {
      const recording = new Recording(this.pool);
      const ops = new CpuStepOperators(this.pool, this.weights, recording, this.format);
      const outputs = program(
        ops,
        mapValues(inputs, (rows) => ops.input(rows)),
      ) as Record<Output, CpuTensor>;
      const blocks = Object.values<CpuTensor>(outputs).map(({ block }) => block);
      return recording.play(blocks, () =>
        mapValues(outputs, ({ rows, width, block }) => ({
          data: this.pool.heap.floats(block.address, rows * width).slice(),
          width,
        })),
      );
    });
  }
}
