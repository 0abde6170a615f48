import { tensorOf } from "../model";
import { BLOCK, BLOCK_ZERO } from "../weights/gpu-blocks";
import type { Value } from "./graph";
import { EMBEDDING, Layers } from "./layers";

/** float32 arithmetic on weights that stay eight bits wide in the GPU's memory. Takes a model from `toGpuBlocks`. */
export class GpuLayers extends Layers {
  protected override multiply(x: Value, matrices: string[]): Value[] {
    return matrices.map((name) => {
      const [outputs = 0, blocks = 0] = tensorOf(this.model, name).dims;
      // Three frames of 80 bands do not fill their last block.
      const missing = name === "encoder.conv1.weight" ? blocks * BLOCK - 3 * this.model.shape.num_mel_bins : 0;
      const whole = missing > 0 ? this.graph.op("Pad", [x, this.graph.ints([0, 0, 0, missing])]) : x;
      const attributes = { K: blocks * BLOCK, N: outputs, bits: 8, block_size: BLOCK };
      return this.graph.op("ms.MatMulNBits", [whole, this.weight(name), this.weight(`${name}.scale`)], attributes);
    });
  }

  override embed(tokens: Value): Value {
    const { graph } = this;
    const bytes = graph.cast(graph.op("Gather", [this.weight(EMBEDDING), tokens]), "float32");
    const scales = graph.slice(graph.op("Gather", [this.weight(`${EMBEDDING}.scale`), tokens]), 2, 0, 1);
    return graph.op("Mul", [graph.op("Sub", [graph.reshape(bytes, [0, 0, -1]), graph.float(BLOCK_ZERO)]), scales]);
  }
}
