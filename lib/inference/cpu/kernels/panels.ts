import { BIAS, FLOAT32, PANEL_CELLS, PANEL_COLUMNS, PANEL_HEADER, SCALE, START, TOTAL } from "../layout";
import { PAIRED, SIGNED } from "./processor";
import { cellsOf } from "./rows";
import { rounded } from "./vector";

/** @inline */
export function panelBytes(depth: usize, format: i32): usize {
  return PANEL_HEADER + cellsOf(depth, format) * PANEL_CELLS;
}

/** One cell for each of four columns, from four vectors of small integers. @inline */
export function toCells(a: v128, b: v128, c: v128, d: v128): v128 {
  const bytes = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
  return i8x16.shuffle(bytes, bytes, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
}

/** @inline */
function scaledByte(cells: v128, byte: i32, factor: v128): v128 {
  return rounded(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(cells, 24 - 8 * byte), 24)), factor);
}

/** Shrinks each of four columns just enough that no pair of its weights can saturate. That costs less than a bit. */
function limitPairs(columns: usize, end: usize): void {
  let pairs = i16x8.splat(0);
  for (let at = columns + PANEL_HEADER; at < end; at += PANEL_CELLS) {
    pairs = i16x8.max_s(pairs, i16x8.abs(i16x8.extadd_pairwise_i8x16_s(v128.load(at))));
  }
  const largest = f32x4.convert_i32x4_s(i32x4.shr_u(i16x8.max_s(pairs, i32x4.shl(pairs, 16)), 16));
  const fits = f32x4.le(largest, f32x4.splat(128));
  const factor = v128.bitselect(f32x4.splat(1), f32x4.div(f32x4.splat(127), largest), fits);
  for (let at = columns + PANEL_HEADER; at < end; at += PANEL_CELLS) {
    const cells = v128.load(at);
    const first = scaledByte(cells, 0, factor);
    const second = scaledByte(cells, 1, factor);
    v128.store(at, toCells(first, second, scaledByte(cells, 2, factor), scaledByte(cells, 3, factor)));
  }
  v128.store(columns, f32x4.div(v128.load(columns, SCALE), factor), SCALE);
}

/** Fits an 8-bit panel, whose cells and scales are written, to this processor, and fills in its starts and totals. */
export function finishPanel(panel: usize, cells: usize): void {
  const end = panel + PANEL_HEADER + cells * PANEL_CELLS;
  for (let columns = panel; columns < panel + PANEL_CELLS; columns += 16) {
    if (PAIRED) limitPairs(columns, end);
    let sums = i32x4.splat(0);
    for (let at = columns + PANEL_HEADER; at < end; at += PANEL_CELLS) {
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(v128.load(at))));
    }
    v128.store(columns, SIGNED ? i32x4.shl(sums, 7) : i32x4.splat(0), START);
    v128.store(columns, f32x4.mul(f32x4.convert_i32x4_s(sums), v128.load(columns, SCALE)), TOTAL);
  }
}

/** Eight 32-bit numbers, or zeros where there are none. @inline */
function copyEight(from: usize, index: usize, to: usize): void {
  v128.store(to, from ? v128.load(from + index * 4) : f32x4.splat(0));
  v128.store(to, from ? v128.load(from + index * 4, 16) : f32x4.splat(0), 16);
}

/** Packs 16 columns of a matrix that is stored as [slices, depth, sliceWidth]. */
export function packMatrix(
  piece: usize,
  stored: usize,
  depth: usize,
  sliceWidth: usize,
  format: i32,
  scales: usize,
  bias: usize,
  panels: usize,
): void {
  for (let column = piece * 16; column < (piece + 1) * 16; column += PANEL_COLUMNS) {
    const panel = panels + (column / PANEL_COLUMNS) * panelBytes(depth, format);
    const first = (column / sliceWidth) * depth * sliceWidth + (column % sliceWidth);
    copyEight(bias, column, panel + BIAS);
    if (format === FLOAT32) {
      for (let cell: usize = 0; cell < depth; cell++) {
        copyEight(stored, first + cell * sliceWidth, panel + PANEL_HEADER + cell * PANEL_CELLS);
      }
      continue;
    }
    for (let cell: usize = 0; cell < depth / 4; cell++) {
      const from = stored + first + cell * 4 * sliceWidth;
      const upper = zipBytes(from, from + sliceWidth);
      const lower = zipBytes(from + 2 * sliceWidth, from + 3 * sliceWidth);
      const to = panel + PANEL_HEADER + cell * PANEL_CELLS;
      v128.store(to, v128.shuffle<i16>(upper, lower, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(to, v128.shuffle<i16>(upper, lower, 4, 12, 5, 13, 6, 14, 7, 15), 16);
    }
    copyEight(scales, column, panel + SCALE);
    finishPanel(panel, depth / 4);
  }
}

/** @inline */
function zipBytes(first: usize, second: usize): v128 {
  const a = v128.load64_zero(first);
  const b = v128.load64_zero(second);
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/** Column `columns[piece]` of a packed matrix, as row `piece` of `out`. */
export function readColumn(piece: usize, panels: usize, depth: usize, format: i32, columns: usize, out: usize): void {
  const column = load<usize>(columns + piece * 4);
  const header = panels + (column / PANEL_COLUMNS) * panelBytes(depth, format) + (column % PANEL_COLUMNS) * 4;
  for (let index: usize = 0; index < depth; index++) {
    const cell = header + PANEL_HEADER + cellsOf(index, format) * PANEL_CELLS;
    const value =
      format === FLOAT32 ? load<f32>(cell) : (load<i8>(cell + (index % 4)) as f32) * load<f32>(header, SCALE);
    store<f32>(out + (piece * depth + index) * 4, value);
  }
}
