import { sigmoid } from "./activations";
import { panelBytes } from "./panels";
import { product } from "./product";
import { madd } from "./relaxed";
import { cellsOf, packRow } from "./rows";
import { scratch } from "./scratch";

/** @inline */
function tanh(x: v128): v128 {
  return madd(sigmoid(f32x4.add(x, x)), f32x4.splat(2), f32x4.splat(-1));
}

/**
 * A bidirectional LSTM. A piece is a direction. Each row of `inputs` has what the input adds to the gates, in the order
 * input, output, forget and cell, first forwards and then backwards. Each row of `out` has both directions' states.
 */
export function recur(
  piece: usize,
  inputs: usize,
  rows: usize,
  size: usize,
  format: i32,
  forwards: usize,
  backwards: usize,
  out: usize,
): void {
  const bytes = size * 4;
  const cell = scratch;
  const gates = cell + bytes;
  const group = gates + 4 * bytes;
  memory.fill(cell, 0, bytes);
  let state = cell;
  for (let step: usize = 0; step < rows; step++) {
    const place = 2 * (piece ? rows - 1 - step : step) + piece;
    packRow(state, size, group, 0, format);
    const panels = piece ? backwards : forwards;
    const added = inputs + place * 4 * bytes;
    product(format, group, 1, panels, panelBytes(size, format), 4 * size, cellsOf(size, format), gates, 0, added);
    state = out + place * bytes;
    for (let at: usize = 0; at < bytes; at += 16) {
      const entering = f32x4.mul(sigmoid(v128.load(gates + at)), tanh(v128.load(gates + 3 * bytes + at)));
      const kept = madd(sigmoid(v128.load(gates + 2 * bytes + at)), v128.load(cell + at), entering);
      v128.store(cell + at, kept);
      v128.store(state + at, f32x4.mul(sigmoid(v128.load(gates + bytes + at)), tanh(kept)));
    }
  }
}
