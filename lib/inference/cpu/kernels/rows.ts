import { FLOAT32, GROUP_CELLS, GROUP_HEADER, PIECE_ROWS } from "../layout";
import { groupRows, SIGNED } from "./processor";
import { madd } from "./relaxed";
import { largestLane, ROUNDER } from "./vector";

/** How many cells hold this many numbers. @inline */
export function cellsOf(count: usize, format: i32): usize {
  return format === FLOAT32 ? count : count / 4;
}

/** @inline */
export function groupBytes(width: usize, format: i32): usize {
  return GROUP_HEADER + cellsOf(width, format) * GROUP_CELLS;
}

/** Four cells of one row. @inline */
export function storeCells(at: usize, cells: v128): void {
  v128.store32_lane(at, cells, 0);
  v128.store32_lane(at, cells, 1, GROUP_CELLS);
  v128.store32_lane(at, cells, 2, 2 * GROUP_CELLS);
  v128.store32_lane(at, cells, 3, 3 * GROUP_CELLS);
}

const SIGN_FLIP = i8x16.splat(SIGNED ? -128 : 0);

/** Sixteen numbers from 0 to 255, each with `ROUNDER` added, as the bytes that this processor wants. @inline */
export function toInputBytes(a: v128, b: v128, c: v128, d: v128): v128 {
  const low = i16x8.narrow_i32x4_s(i32x4.sub(a, ROUNDER), i32x4.sub(b, ROUNDER));
  const high = i16x8.narrow_i32x4_s(i32x4.sub(c, ROUNDER), i32x4.sub(d, ROUNDER));
  return v128.xor(i8x16.narrow_i16x8_u(low, high), SIGN_FLIP);
}

/** Puts `x` in a group as its `row`. Each row spreads its own range over the 256 bytes, and zero stays exact. */
export function packRow(x: usize, width: usize, group: usize, row: usize, format: i32): void {
  const end = x + width * 4;
  let to = group + GROUP_HEADER + row * 4;
  if (format === FLOAT32) {
    for (let at = x; at < end; at += 16, to += 4 * GROUP_CELLS) storeCells(to, v128.load(at));
    return;
  }

  let least = f32x4.splat(0);
  let most = f32x4.splat(1e-12);
  for (let at = x; at < end; at += 64) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    const d = v128.load(at, 48);
    least = f32x4.pmin(least, f32x4.pmin(f32x4.pmin(a, b), f32x4.pmin(c, d)));
    most = f32x4.pmax(most, f32x4.pmax(f32x4.pmax(a, b), f32x4.pmax(c, d)));
  }
  const below = largestLane(f32x4.neg(least));
  const step = (largestLane(most) + below) / 255;
  const zero = nearest<f32>(below / step);
  store<f32>(group + row * 8, step);
  store<f32>(group + row * 8, -zero * step, 4);

  const factor = f32x4.splat(1 / step);
  const shift = f32x4.add(ROUNDER, f32x4.splat(zero));
  for (let at = x; at < end; at += 64, to += 4 * GROUP_CELLS) {
    const a = madd(v128.load(at), factor, shift);
    const b = madd(v128.load(at, 16), factor, shift);
    const c = madd(v128.load(at, 32), factor, shift);
    const d = madd(v128.load(at, 48), factor, shift);
    storeCells(to, toInputBytes(a, b, c, d));
  }
}

export function packRows(piece: usize, x: usize, rows: usize, width: usize, format: i32, groups: usize): void {
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    packRow(
      x + row * width * 4,
      width,
      groups + (row / groupRows) * groupBytes(width, format),
      row % groupRows,
      format,
    );
  }
}
