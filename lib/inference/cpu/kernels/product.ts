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

/** The sums of one row and four columns, as floats. @inline */
function toFloats(way: i32, sums: v128, row: usize, scale: v128, total: v128, bias: v128): v128 {
  if (way === BY_FLOAT) return sums;
  const offset = madd(v128.load32_splat(row, 4), total, bias);
  return madd(f32x4.mul(f32x4.convert_i32x4_s(sums), scale), v128.load32_splat(row), offset);
}

/** @inline */
function put(result: v128, out: usize, adds: bool, toAdded: usize): void {
  v128.store(out, adds ? f32x4.add(result, v128.load(out + toAdded)) : result);
}

/** Stores four columns of every row. @inline */
// biome-ignore format: one line for the rows' sums
function finish(
  way: i32, rows: i32, group: usize, columns: usize, out: usize, stride: usize, adds: bool, toAdded: usize,
  s0: v128, s1: v128, s2: v128, s3: v128, s4: v128, s5: v128,
): void {
  const scale = v128.load(columns, SCALE);
  const total = v128.load(columns, TOTAL);
  const bias = v128.load(columns, BIAS);
  if (rows > 0) put(toFloats(way, s0, group, scale, total, bias), out, adds, toAdded);
  if (rows > 1) put(toFloats(way, s1, group + 8, scale, total, bias), out + stride, adds, toAdded);
  if (rows > 2) put(toFloats(way, s2, group + 16, scale, total, bias), out + 2 * stride, adds, toAdded);
  if (rows > 3) put(toFloats(way, s3, group + 24, scale, total, bias), out + 3 * stride, adds, toAdded);
  if (rows > 4) put(toFloats(way, s4, group + 32, scale, total, bias), out + 4 * stride, adds, toAdded);
  if (rows > 5) put(toFloats(way, s5, group + 40, scale, total, bias), out + 5 * stride, adds, toAdded);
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
  finish(way, rows, group, panel, out, stride, adds, toAdded, l0, l1, l2, l3, l4, l5);
  finish(way, rows, group, panel + 16, out + 16, stride, adds, toAdded, r0, r1, r2, r3, r4, r5);
}

/** `Sum` is the type that products are first added in. It makes one function for each way, so V8 compiles only those that are used. */
function tiles<Sum>(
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
  const way = isFloat<Sum>() ? BY_FLOAT : sizeof<Sum>() === 2 ? BY_PAIRS : BY_DOT;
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
  if (format === FLOAT32) tiles<f32>(group, rows, panels, panelBytes, columns, cells, out, stride, added);
  else if (PAIRED) tiles<i16>(group, rows, panels, panelBytes, columns, cells, out, stride, added);
  else tiles<i32>(group, rows, panels, panelBytes, columns, cells, out, stride, added);
}
