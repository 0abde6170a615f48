import type { Rows } from "../operators";
import type { StoredTensors } from "../stored-tensor";
import { ChannelOperators } from "./channel-operators";
import type { CpuTensor } from "./cpu-operators";
import { INT8 } from "./layout";
import type { Pool } from "./pool";
import { Recording } from "./recording";
import { Weights } from "./weights";

/** Runs programs of `ChannelOperators` on one model's tensors. */
export class ChannelBackend {
  private readonly weights: Weights;

  constructor(
    private readonly pool: Pool,
    tensors: StoredTensors,
  ) {
    this.weights = new Weights(pool, tensors);
  }

  run(input: Rows, program: (ops: ChannelOperators, x: CpuTensor) => CpuTensor): Promise<Rows<Float32Array>> {
    const recording = new Recording(this.pool);
    const ops = new ChannelOperators(this.pool, this.weights, recording, INT8);
    const { rows, width, block } = program(ops, ops.input(input));
    return recording.play([block], () => ({ data: this.pool.heap.floats(block.address, rows * width).slice(), width }));
  }
}
