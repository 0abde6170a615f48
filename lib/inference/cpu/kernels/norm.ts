import { PIECE_ROWS } from "../layout";
import { madd } from "./relaxed";
import { sumOfLanes } from "./vector";

/** Layer normalisation of each row. */
export function norm(
  piece: usize,
  input: usize,
  rows: usize,
  width: usize,
  gain: usize,
  bias: usize,
  out: usize,
): void {
  const bytes = width * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    const x = input + row * bytes;
    let sums = f32x4.splat(0);
    for (let at = x; at < x + bytes; at += 32) sums = f32x4.add(sums, f32x4.add(v128.load(at), v128.load(at, 16)));
    const mean = f32x4.splat(sumOfLanes(sums) / (width as f32));

    let squares = f32x4.splat(0);
    for (let at = x; at < x + bytes; at += 32) {
      const a = f32x4.sub(v128.load(at), mean);
      const b = f32x4.sub(v128.load(at, 16), mean);
      squares = f32x4.add(squares, madd(a, a, f32x4.mul(b, b)));
    }
    const scale = f32x4.splat(1 / sqrt<f32>(sumOfLanes(squares) / (width as f32) + 1e-5));

    const y = out + row * bytes;
    for (let at: usize = 0; at < bytes; at += 16) {
      const even = f32x4.mul(f32x4.sub(v128.load(x + at), mean), scale);
      v128.store(y + at, madd(even, v128.load(gain + at), v128.load(bias + at)));
    }
  }
}
