import { BLOCK_KEYS, FLOAT32, GROUP_CELLS, GROUP_HEADER, GROUP_ROWS, PIECE_ROWS } from "../layout";
import { blockBytes, headBytes, keyBytes } from "./cache";
import { panelBytes } from "./panels";
import { groupRows } from "./processor";
import { product } from "./product";
import { cellsOf, packRow, storeCells, toInputBytes } from "./rows";
import { scratch } from "./scratch";
import { exp2, largestOf, ROUNDER, roundUp, sumOfLanes } from "./vector";

// Places in the scratch memory, after one packed group.
/** For each query, the largest score and then the sum of the weights. */
const TOPS = 8192;
/** For each block and query, the largest score. */
const BLOCK_TOPS = TOPS + 64;
export const SCORES = 12288;

const HIDDEN: f32 = -1e30;
const LOG2_255: f32 = 7.9943533;

/** @inline */
function hide(scores: usize, from: usize, to: usize): void {
  for (let key = from; key < to; key++) store<f32>(scores + key * 4, HIDDEN);
}

/** Packs one query's weights for one block, with the block's largest as 255. Returns their sum. @inline */
function packWeights(scores: usize, count: usize, blockTop: f32, top: f32, row: usize, format: i32): f32 {
  const shift = f32x4.splat(format === FLOAT32 ? top : max(blockTop, top - 60) - LOG2_255);
  let sums = f32x4.splat(0);
  let to = scratch + GROUP_HEADER + row * 4;
  for (let at = scores; at < scores + count * 4; at += 64) {
    const a = exp2(f32x4.sub(v128.load(at), shift));
    const b = exp2(f32x4.sub(v128.load(at, 16), shift));
    const c = exp2(f32x4.sub(v128.load(at, 32), shift));
    const d = exp2(f32x4.sub(v128.load(at, 48), shift));
    sums = f32x4.add(sums, f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
    if (format === FLOAT32) {
      storeCells(to, a);
      storeCells(to + 4 * GROUP_CELLS, b);
      storeCells(to + 8 * GROUP_CELLS, c);
      storeCells(to + 12 * GROUP_CELLS, d);
      to += 16 * GROUP_CELLS;
    } else {
      storeCells(
        to,
        toInputBytes(f32x4.add(a, ROUNDER), f32x4.add(b, ROUNDER), f32x4.add(c, ROUNDER), f32x4.add(d, ROUNDER)),
      );
      to += 4 * GROUP_CELLS;
    }
  }
  const step = f32x4.extract_lane(exp2(f32x4.sub(shift, f32x4.splat(top))), 0);
  const sum = sumOfLanes(sums) * step;
  store<f32>(scratch + row * 8, step);
  store<f32>(scratch + row * 8, sum, 4);
  return sum;
}

/** Packs one group of queries, whose rows are `stride` bytes apart, and leaves their scores in the scratch memory. */
export function scoreKeys(
  q: usize,
  stride: usize,
  rows: usize,
  headSize: usize,
  head: usize,
  count: usize,
  format: i32,
): void {
  const keys = roundUp(count, 16);
  const scores = scratch + SCORES;
  for (let row: usize = 0; row < rows; row++) packRow(q + row * stride, headSize, scratch, row, format);
  product(
    format,
    scratch,
    rows,
    head,
    panelBytes(headSize, format),
    roundUp(count, 8),
    cellsOf(headSize, format),
    scores,
    keys * 4,
    0,
  );
}

/**
 * One group of queries against one head's `count` keys. Rows of `q` and `out` are `stride` bytes apart. Unless it is 0,
 * `views` has three numbers for each query: it sees the keys from the first up to the second, and from the third on.
 */
function attendGroup(
  q: usize,
  out: usize,
  stride: usize,
  rows: usize,
  headSize: usize,
  head: usize,
  capacity: usize,
  count: usize,
  format: i32,
  views: usize,
): void {
  scoreKeys(q, stride, rows, headSize, head, count, format);
  mixValues(out, stride, rows, headSize, head, capacity, count, format, views);
}

/** Weighs the values by the softmax of the scores that are in the scratch memory. */
export function mixValues(
  out: usize,
  stride: usize,
  rows: usize,
  headSize: usize,
  head: usize,
  capacity: usize,
  count: usize,
  format: i32,
  views: usize,
): void {
  const keys = roundUp(count, 16);
  const scores = scratch + SCORES;
  for (let row: usize = 0; row < rows; row++) {
    const own = scores + row * keys * 4;
    hide(own, count, keys);
    if (views) {
      hide(own, 0, load<usize>(views + row * 12));
      hide(own, load<usize>(views + row * 12, 4), load<usize>(views + row * 12, 8));
    }
    let top = HIDDEN;
    for (let key: usize = 0; key < keys; key += BLOCK_KEYS) {
      const blockTop = largestOf(own + key * 4, min(BLOCK_KEYS as usize, keys - key));
      store<f32>(scratch + ((key / BLOCK_KEYS) * GROUP_ROWS + row) * 4, blockTop, BLOCK_TOPS);
      if (blockTop > top) top = blockTop;
    }
    store<f32>(scratch + row * 8, top, TOPS);
    store<f32>(scratch + row * 8, 0, TOPS + 4);
  }

  let block = head + keyBytes(capacity, headSize, format);
  for (let key: usize = 0; key < keys; key += BLOCK_KEYS, block += blockBytes(headSize, format)) {
    const size = min(BLOCK_KEYS as usize, keys - key);
    for (let row: usize = 0; row < rows; row++) {
      const blockTop = load<f32>(scratch + ((key / BLOCK_KEYS) * GROUP_ROWS + row) * 4, BLOCK_TOPS);
      const tops = scratch + TOPS + row * 8;
      const sum = packWeights(scores + (row * keys + key) * 4, size, blockTop, load<f32>(tops), row, format);
      store<f32>(tops, load<f32>(tops, 4) + sum, 4);
    }
    const cells = format === FLOAT32 ? min(size, count - key) : size / 4;
    product(format, scratch, rows, block, panelBytes(BLOCK_KEYS, format), headSize, cells, out, stride, key ? out : 0);
  }

  for (let row: usize = 0; row < rows; row++) {
    const share = f32x4.splat(1 / load<f32>(scratch + row * 8, TOPS + 4));
    const first = out + row * stride;
    for (let at = first; at < first + headSize * 4; at += 16) v128.store(at, f32x4.mul(v128.load(at), share));
  }
}

/** The weights that one query of the last group gave to its keys. */
function copyWeights(row: usize, count: usize, out: usize): void {
  const bytes = roundUp(count, 16) * 4;
  const scores = scratch + SCORES + row * bytes;
  const top = v128.load32_splat(scratch + row * 8, TOPS);
  const share = f32x4.splat(1 / load<f32>(scratch + row * 8, TOPS + 4));
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(out + at, f32x4.mul(exp2(f32x4.sub(v128.load(scores + at), top)), share));
  }
}

/** Every query sees all of one cache. A piece is some queries of one head. */
export function attend(
  piece: usize,
  q: usize,
  rows: usize,
  width: usize,
  headSize: usize,
  cache: usize,
  count: usize,
  format: i32,
  out: usize,
): void {
  const perHead = (rows + PIECE_ROWS - 1) / PIECE_ROWS;
  const capacity = roundUp(count, BLOCK_KEYS);
  const head = cache + (piece / perHead) * headBytes(capacity, headSize, format);
  const first = (piece % perHead) * PIECE_ROWS;
  for (let row = first; row < min(rows, first + PIECE_ROWS); row += groupRows) {
    const at = (row * width + (piece / perHead) * headSize) * 4;
    attendGroup(q + at, out + at, width * 4, min(groupRows, rows - row), headSize, head, capacity, count, format, 0);
  }
}

/**
 * Each sequence's queries see its own cache. A piece is one head of one sequence, for which `sequences` has the first
 * row, the count of rows, the cache, its capacity and its count of keys. The heads whose bits are set in `watched` leave
 * their weights side by side in `weights`, `span` floats each.
 */
export function attendEach(
  piece: usize,
  q: usize,
  width: usize,
  headSize: usize,
  sequences: usize,
  views: usize,
  format: i32,
  out: usize,
  watched: u32,
  span: usize,
  weights: usize,
): void {
  const heads = width / headSize;
  const index = (piece % heads) as u32;
  const sequence = sequences + (piece / heads) * 20;
  const end = load<usize>(sequence) + load<usize>(sequence, 4);
  const capacity = load<usize>(sequence, 12);
  const count = load<usize>(sequence, 16);
  const head = load<usize>(sequence, 8) + index * headBytes(capacity, headSize, format);
  for (let row = load<usize>(sequence); row < end; row += groupRows) {
    const at = (row * width + index * headSize) * 4;
    const rows = min(groupRows, end - row);
    attendGroup(q + at, out + at, width * 4, rows, headSize, head, capacity, count, format, views + row * 12);
    if (((watched >> index) & 1) === 0) continue;
    for (let member: usize = 0; member < rows; member++) {
      const place = (row + member) * popcnt(watched) + popcnt(watched & ((1 << index) - 1));
      copyWeights(member, count, weights + place * span * 4);
    }
  }
}
