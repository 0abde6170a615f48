import type { Operators, Tensor } from "@/lib/inference/operators";

/** The queries, keys and values of a layer's attention to its own rows. */
export function selfProjections(ops: Operators, x: Tensor, layer: string): [q: Tensor, k: Tensor, v: Tensor] {
  const normed = ops.norm(x, `${layer}.self_attn_layer_norm`);
  const project = (part: string) => ops.linear(normed, `${layer}.self_attn.${part}_proj`);
  return [project("q"), project("k"), project("v")];
}

/** The last part of a transformer layer, residual included. */
export function feedForward(ops: Operators, x: Tensor, layer: string): Tensor {
  const hidden = ops.linear(ops.norm(x, `${layer}.final_layer_norm`), `${layer}.fc1`, { activation: "gelu" });
  return ops.linear(hidden, `${layer}.fc2`, { add: x });
}
