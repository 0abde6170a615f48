import { BIAS, BLOCK_KEYS, FLOAT32, INT8, PANEL_CELLS, PANEL_COLUMNS, PANEL_HEADER, SCALE, TOTAL } from "../layout";
import { finishPanel, panelBytes, toCells } from "./panels";
import { scratch } from "./scratch";
import { LOG2_E, largestLane, rounded, roundUp } from "./vector";

// A cache has each head's keys and then its values. The keys are one matrix, with a column for each key. The values are
// one matrix for each block of keys. Scores come out as powers of two.

/** `capacity` is a whole number of blocks. @inline */
export function keyBytes(capacity: usize, headSize: usize, format: i32): usize {
  return (capacity / PANEL_COLUMNS) * panelBytes(headSize, format);
}

/** @inline */
export function blockBytes(headSize: usize, format: i32): usize {
  return (headSize / PANEL_COLUMNS) * panelBytes(BLOCK_KEYS, format);
}

export function headBytes(capacity: usize, headSize: usize, format: i32): usize {
  return keyBytes(capacity, headSize, format) + (capacity / BLOCK_KEYS) * blockBytes(headSize, format);
}

/** @inline */
function keyColumn(keys: usize, key: usize, headSize: usize, format: i32): usize {
  return keys + (key / PANEL_COLUMNS) * panelBytes(headSize, format) + (key % PANEL_COLUMNS) * 4;
}

/** @inline */
export function scoreScale(headSize: usize): f32 {
  return LOG2_E / sqrt<f32>(headSize as f32);
}

/** What all keys share changes no attention weight and would use up their eight bits, so their mean is taken off. */
function quantizeKeys(
  k: usize,
  stride: usize,
  count: usize,
  headSize: usize,
  bias: usize,
  keys: usize,
  mean: usize,
): void {
  const bytes = headSize * 4;
  const share = f32x4.splat(1 / (count as f32));
  memory.fill(mean, 0, bytes);
  for (let row = k; row < k + count * stride; row += stride) {
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(mean + at, f32x4.add(v128.load(mean + at), f32x4.mul(v128.load(row + at), share)));
    }
  }

  for (let key: usize = 0; key < roundUp(count, 16); key++) {
    // The last key fills the last panels.
    const source = min(key, count - 1);
    const row = k + source * stride;
    let sizes = f32x4.splat(1e-12);
    for (let at: usize = 0; at < bytes; at += 16) sizes = f32x4.pmax(sizes, f32x4.abs(centred(row, mean, at)));
    const step = largestLane(sizes) / 127;
    const factor = f32x4.splat(1 / step);
    const column = keyColumn(keys, key, headSize, INT8);
    for (let at: usize = 0, to = column + PANEL_HEADER; at < bytes; at += 64, to += 4 * PANEL_CELLS) {
      const low = i16x8.narrow_i32x4_s(
        rounded(centred(row, mean, at), factor),
        rounded(centred(row, mean, at + 16), factor),
      );
      const high = i16x8.narrow_i32x4_s(
        rounded(centred(row, mean, at + 32), factor),
        rounded(centred(row, mean, at + 48), factor),
      );
      storeDown(to, i8x16.narrow_i16x8_s(low, high));
    }
    store<f32>(column, step * scoreScale(headSize), SCALE);
    store<f32>(column, bias ? load<f32>(bias + source * 4) * LOG2_E : 0, BIAS);
    if ((key + 1) % PANEL_COLUMNS === 0) finishPanel(column - (PANEL_CELLS - 4), headSize / 4);
  }
}

/** @inline */
function centred(row: usize, mean: usize, at: usize): v128 {
  return f32x4.sub(v128.load(row + at), v128.load(mean + at));
}

/** Four cells of one column. @inline */
function storeDown(at: usize, cells: v128): void {
  v128.store32_lane(at, cells, 0);
  v128.store32_lane(at, cells, 1, PANEL_CELLS);
  v128.store32_lane(at, cells, 2, 2 * PANEL_CELLS);
  v128.store32_lane(at, cells, 3, 3 * PANEL_CELLS);
}

/**
 * One block of values, less their mean. The mean takes the place of the column's total, where the product multiplies it
 * by the exact sum of the block's weights. So a weight that rounds to nothing still counts, as an average value.
 */
function quantizeValues(v: usize, stride: usize, count: usize, headSize: usize, block: usize, copy: usize): void {
  // Rows of the whole tensor lie so far apart that they would crowd each other out of the nearest cache.
  const bytes = headSize * 4;
  const rows = roundUp(count, 16);
  for (let row: usize = 0; row < rows; row++) {
    const from = v + min(row, count - 1) * stride;
    for (let at: usize = 0; at < bytes; at += 16) v128.store(copy + row * bytes + at, v128.load(from + at));
  }

  for (let column: usize = 0; column < headSize; column += 4) {
    const first = copy + column * 4;
    let sum = f32x4.splat(0);
    let least = v128.load(first);
    let most = least;
    for (let at = first; at < first + rows * bytes; at += 2 * bytes) {
      const a = v128.load(at);
      const b = v128.load(at + bytes);
      sum = f32x4.add(sum, f32x4.add(a, b));
      least = f32x4.pmin(least, f32x4.pmin(a, b));
      most = f32x4.pmax(most, f32x4.pmax(a, b));
    }
    const mean = f32x4.div(sum, f32x4.splat(rows as f32));
    const size = f32x4.pmax(f32x4.pmax(f32x4.sub(most, mean), f32x4.sub(mean, least)), f32x4.splat(1e-12));
    const factor = f32x4.div(f32x4.splat(127), size);
    const columns = keyColumn(block, column, BLOCK_KEYS, INT8);
    for (let at = first, to = columns + PANEL_HEADER; at < first + rows * bytes; at += 4 * bytes, to += PANEL_CELLS) {
      const a = rounded(f32x4.sub(v128.load(at), mean), factor);
      const b = rounded(f32x4.sub(v128.load(at + bytes), mean), factor);
      const c = rounded(f32x4.sub(v128.load(at + 2 * bytes), mean), factor);
      const d = rounded(f32x4.sub(v128.load(at + 3 * bytes), mean), factor);
      v128.store(to, toCells(a, b, c, d));
    }
    v128.store(columns, f32x4.div(size, f32x4.splat(127)), SCALE);
    v128.store(columns, f32x4.splat(0), BIAS);
    v128.store(first, mean);
  }

  for (let column: usize = 0; column < headSize; column += PANEL_COLUMNS) {
    const panel = keyColumn(block, column, BLOCK_KEYS, INT8);
    finishPanel(panel, rows / 4);
    v128.store(panel, v128.load(copy + column * 4), TOTAL);
    v128.store(panel, v128.load(copy + column * 4, 16), TOTAL + 16);
  }
}

/** One key and its value, into one head of a float cache. */
function storeFloats(k: usize, v: usize, bias: f32, key: usize, headSize: usize, head: usize, capacity: usize): void {
  const column = keyColumn(head, key, headSize, FLOAT32);
  const block = head + keyBytes(capacity, headSize, FLOAT32) + (key / BLOCK_KEYS) * blockBytes(headSize, FLOAT32);
  const scale = f32x4.splat(scoreScale(headSize));
  // The product reads whole panels, and what was there before might be floats that are slow.
  if (key % PANEL_COLUMNS === 0) memory.fill(column, 0, panelBytes(headSize, FLOAT32));
  store<f32>(column, bias * LOG2_E, BIAS);
  for (let index: usize = 0; index < headSize; index += 4) {
    storeDown(column + PANEL_HEADER + index * PANEL_CELLS, f32x4.mul(v128.load(k + index * 4), scale));
    const columns = keyColumn(block, index, BLOCK_KEYS, FLOAT32);
    v128.store(columns + PANEL_HEADER + (key % BLOCK_KEYS) * PANEL_CELLS, v128.load(v + index * 4));
    if (key % BLOCK_KEYS === 0) v128.store(columns, f32x4.splat(0), BIAS);
  }
}

/** Fills a cache with all rows of `k` and `v`. A piece is a head. */
export function fillCache(
  piece: usize,
  k: usize,
  v: usize,
  bias: usize,
  count: usize,
  width: usize,
  headSize: usize,
  format: i32,
  cache: usize,
): void {
  const capacity = roundUp(count, BLOCK_KEYS);
  const head = cache + piece * headBytes(capacity, headSize, format);
  const stride = width * 4;
  const first = piece * headSize * 4;
  if (format === FLOAT32) {
    for (let key: usize = 0, at = first; key < count; key++, at += stride) {
      storeFloats(k + at, v + at, bias ? load<f32>(bias + key * 4) : 0, key, headSize, head, capacity);
    }
    return;
  }
  quantizeKeys(k + first, stride, count, headSize, bias, head, scratch);
  let block = head + keyBytes(capacity, headSize, INT8);
  for (let key: usize = 0; key < count; key += BLOCK_KEYS, block += blockBytes(headSize, INT8)) {
    quantizeValues(v + first + key * stride, stride, min(BLOCK_KEYS as usize, count - key), headSize, block, scratch);
  }
}

/** Adds each row of `k` and `v` to a float cache. A piece is a head. `places` has each row's cache, capacity and key. */
export function extendCaches(
  piece: usize,
  k: usize,
  v: usize,
  rows: usize,
  width: usize,
  headSize: usize,
  places: usize,
): void {
  for (let row: usize = 0, place = places; row < rows; row++, place += 12) {
    const capacity = load<usize>(place, 4);
    const head = load<usize>(place) + piece * headBytes(capacity, headSize, FLOAT32);
    const at = (row * width + piece * headSize) * 4;
    storeFloats(k + at, v + at, 0, load<usize>(place, 8), headSize, head, capacity);
  }
}
