import { BIAS, FLOAT32, GROUP_CELLS, GROUP_HEADER, PANEL_CELLS, PANEL_HEADER, SCALE, START, TOTAL } from "../layout";
import { PAIRED } from "./processor";
import { dot, dotPairs, madd } from "./relaxed";

// The ways to add a cell's products to a sum.
const BY_DOT = 0;
const BY_PAIRS = 1;
const BY_FLOAT = 2;

function ones(): v128 {
  return i16x8.splat(1);
}
const ONES = ones();

/** @inline */
function accumulate(way: i32, weights: v128, inputs: v128, sums: v128, one: v128): v128 {
  if (way === BY_DOT) return dot(weights, inputs, sums);
  if (way === BY_PAIRS) return i32x4.add(sums, i32x4.dot_i16x8_s(dotPairs(weights, inputs), one));
  return madd(weights, inputs, sums);
}

/** Turns the sums of one row and four columns into floats, and stores them. @inline */
function finish(way: i32, sums: v128, row: usize, columns: usize, out: usize, adds: bool, toAdded: usize): void {
  let result = sums;
  if (way !== BY_FLOAT) {
    const offset = madd(v128.load32_splat(row, 4), v128.load(columns, TOTAL), v128.load(columns, BIAS));
    result = madd(f32x4.mul(f32x4.convert_i32x4_s(sums), v128.load(columns, SCALE)), v128.load32_splat(row), offset);
  }
  v128.store(out, adds ? f32x4.add(result, v128.load(out + toAdded)) : result);
}

/** @inline */
function finishRow(
  way: i32,
  left: v128,
  right: v128,
  row: usize,
  panel: usize,
  out: usize,
  adds: bool,
  toAdded: usize,
): void {
  finish(way, left, row, panel, out, adds, toAdded);
  finish(way, right, row, panel + 16, out + 16, adds, toAdded);
}

/**
 * Up to six rows times eight columns. Its twelve sums, two weights and one input fill x86's vector registers. `way` and
 * `rows` are constants wherever this is inlined, so no test of them is left in the loop.
 * @inline
 */
function tile(
  way: i32,
  rows: i32,
  group: usize,
  panel: usize,
  cells: usize,
  out: usize,
  stride: usize,
  adds: bool,
  toAdded: usize,
): void {
  const one = ONES;
  // biome-ignore format: one line for each half of the panel
  let l0 = v128.load(panel + (way === BY_FLOAT ? BIAS : START)), l1 = l0, l2 = l0, l3 = l0, l4 = l0, l5 = l0;
  // biome-ignore format: one line for each half of the panel
  let r0 = v128.load(panel + (way === BY_FLOAT ? BIAS : START), 16), r1 = r0, r2 = r0, r3 = r0, r4 = r0, r5 = r0;
  let inputs = group;
  let weights = panel;
  const end = panel + cells * PANEL_CELLS;
  // biome-ignore format: one line for each row
  do {
    const left = v128.load(weights, PANEL_HEADER);
    const right = v128.load(weights, PANEL_HEADER + 16);
    if (rows > 0) { const x = v128.load32_splat(inputs, GROUP_HEADER + 0); l0 = accumulate(way, left, x, l0, one); r0 = accumulate(way, right, x, r0, one); }
    if (rows > 1) { const x = v128.load32_splat(inputs, GROUP_HEADER + 4); l1 = accumulate(way, left, x, l1, one); r1 = accumulate(way, right, x, r1, one); }
    if (rows > 2) { const x = v128.load32_splat(inputs, GROUP_HEADER + 8); l2 = accumulate(way, left, x, l2, one); r2 = accumulate(way, right, x, r2, one); }
    if (rows > 3) { const x = v128.load32_splat(inputs, GROUP_HEADER + 12); l3 = accumulate(way, left, x, l3, one); r3 = accumulate(way, right, x, r3, one); }
    if (rows > 4) { const x = v128.load32_splat(inputs, GROUP_HEADER + 16); l4 = accumulate(way, left, x, l4, one); r4 = accumulate(way, right, x, r4, one); }
    if (rows > 5) { const x = v128.load32_splat(inputs, GROUP_HEADER + 20); l5 = accumulate(way, left, x, l5, one); r5 = accumulate(way, right, x, r5, one); }
    inputs += GROUP_CELLS;
    weights += PANEL_CELLS;
  } while (weights < end);
  if (rows > 0) finishRow(way, l0, r0, group, panel, out, adds, toAdded);
  if (rows > 1) finishRow(way, l1, r1, group + 8, panel, out + stride, adds, toAdded);
  if (rows > 2) finishRow(way, l2, r2, group + 16, panel, out + 2 * stride, adds, toAdded);
  if (rows > 3) finishRow(way, l3, r3, group + 24, panel, out + 3 * stride, adds, toAdded);
  if (rows > 4) finishRow(way, l4, r4, group + 32, panel, out + 4 * stride, adds, toAdded);
  if (rows > 5) finishRow(way, l5, r5, group + 40, panel, out + 5 * stride, adds, toAdded);
}

/** @inline */
function tiles(
  way: i32,
  group: usize,
  rows: usize,
  panels: usize,
  panelBytes: usize,
  columns: usize,
  cells: usize,
  out: usize,
  stride: usize,
  added: usize,
): void {
  const adds = added !== 0;
  const toAdded = added - out;
  for (let panel = panels, to = out; to < out + columns * 4; panel += panelBytes, to += PANEL_CELLS) {
    if (rows === 6) tile(way, 6, group, panel, cells, to, stride, adds, toAdded);
    else if (rows === 5) tile(way, 5, group, panel, cells, to, stride, adds, toAdded);
    else if (rows === 4) tile(way, 4, group, panel, cells, to, stride, adds, toAdded);
    else if (rows === 3) tile(way, 3, group, panel, cells, to, stride, adds, toAdded);
    else if (rows === 2) tile(way, 2, group, panel, cells, to, stride, adds, toAdded);
    else tile(way, 1, group, panel, cells, to, stride, adds, toAdded);
  }
}

/**
 * One group of rows times some columns, over their first `cells`. Rows of `out` are `stride` bytes apart, and so are
 * those of `added`, which is added to the result unless it is 0.
 */
export function product(
  format: i32,
  group: usize,
  rows: usize,
  panels: usize,
  panelBytes: usize,
  columns: usize,
  cells: usize,
  out: usize,
  stride: usize,
  added: usize,
): void {
  if (format === FLOAT32) tiles(BY_FLOAT, group, rows, panels, panelBytes, columns, cells, out, stride, added);
  else if (PAIRED) tiles(BY_PAIRS, group, rows, panels, panelBytes, columns, cells, out, stride, added);
  else tiles(BY_DOT, group, rows, panels, panelBytes, columns, cells, out, stride, added);
}
