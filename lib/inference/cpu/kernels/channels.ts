// What a convolutional network needs besides the product.

import { PIECE_ROWS } from "../layout";
import { sigmoid } from "./activations";
import { groupRows } from "./processor";
import { madd } from "./relaxed";
import { groupBytes, packRow } from "./rows";
import { scratch } from "./scratch";

/** Each channel times its gain plus its bias, unless `gain` is 0. What is then below zero keeps `leakPercent` of itself. */
export function rectify(
  piece: usize,
  x: usize,
  rows: usize,
  width: usize,
  gain: usize,
  bias: usize,
  leakPercent: i32,
  out: usize,
): void {
  const leak = f32x4.splat((leakPercent as f32) / 100);
  const bytes = width * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    for (let at: usize = 0, place = row * bytes; at < bytes; at += 16, place += 16) {
      let value = v128.load(x + place);
      if (gain) value = madd(value, v128.load(gain + at), v128.load(bias + at));
      v128.store(out + place, f32x4.pmax(value, f32x4.mul(value, leak)));
    }
  }
}

/** Packs overlapping windows of `x` for the product. Each has `width` floats, and starts `hop` after the last. */
export function packWindows(
  piece: usize,
  x: usize,
  rows: usize,
  width: usize,
  hop: usize,
  format: i32,
  groups: usize,
): void {
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    packRow(x + row * hop * 4, width, groups + (row / groupRows) * groupBytes(width, format), row % groupRows, format);
  }
}

/** The largest of each three rows, and then each channel with a mean of 0 and a variance of 1. It is one piece. */
export function poolAndStandardise(
  _piece: usize,
  x: usize,
  rows: usize,
  width: usize,
  absolute: bool,
  out: usize,
): void {
  const bytes = width * 4;
  const sums = scratch;
  const squares = sums + bytes;
  const mask = i32x4.splat(absolute ? 0x7fffffff : -1);
  memory.fill(sums, 0, 2 * bytes);
  for (let row: usize = 0; row < rows; row++) {
    for (let at: usize = 0, from = x + 3 * row * bytes; at < bytes; at += 16, from += 16) {
      const first = f32x4.pmax(v128.and(v128.load(from), mask), v128.and(v128.load(from + bytes), mask));
      const value = f32x4.pmax(first, v128.and(v128.load(from + 2 * bytes), mask));
      v128.store(out + row * bytes + at, value);
      v128.store(sums + at, f32x4.add(v128.load(sums + at), value));
      v128.store(squares + at, madd(value, value, v128.load(squares + at)));
    }
  }
  const count = f32x4.splat(rows as f32);
  for (let at: usize = 0; at < bytes; at += 16) {
    const mean = f32x4.div(v128.load(sums + at), count);
    const variance = f32x4.pmax(
      f32x4.sub(f32x4.div(v128.load(squares + at), count), f32x4.mul(mean, mean)),
      f32x4.splat(0),
    );
    v128.store(sums + at, mean);
    v128.store(squares + at, f32x4.div(f32x4.splat(1), f32x4.sqrt(f32x4.add(variance, f32x4.splat(1e-5)))));
  }
  for (let row = out; row < out + rows * bytes; row += bytes) {
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(row + at, f32x4.mul(f32x4.sub(v128.load(row + at), v128.load(sums + at)), v128.load(squares + at)));
    }
  }
}

/**
 * Packs the patches of a grid for the product, without storing them as floats. `x` has a row for each band of each
 * frame. A patch is centred on its place, has zeros outside the grid, and runs frame by frame and then band by band.
 */
export function packPatches(
  piece: usize,
  x: usize,
  frames: usize,
  bands: usize,
  channels: usize,
  frameTaps: usize,
  frameStride: usize,
  dilation: usize,
  bandTaps: usize,
  bandStride: usize,
  rows: usize,
  format: i32,
  groups: usize,
): void {
  const bytes = channels * 4;
  const width = frameTaps * bandTaps * channels;
  const across = bands / bandStride;
  const zero = f32x4.splat(0);
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    let to = scratch;
    // A place before the first wraps round to a huge number.
    const firstFrame = (row / across) * frameStride - (frameTaps / 2) * dilation;
    const firstBand = (row % across) * bandStride - bandTaps / 2;
    for (let frameTap: usize = 0; frameTap < frameTaps; frameTap++) {
      const frame = firstFrame + frameTap * dilation;
      for (let bandTap: usize = 0; bandTap < bandTaps; bandTap++) {
        const band = firstBand + bandTap;
        const end = to + bytes;
        if (frame >= frames || band >= bands) for (; to < end; to += 16) v128.store(to, zero);
        for (let from = x + (frame * bands + band) * bytes; to < end; to += 64, from += 64) {
          v128.store(to, v128.load(from));
          v128.store(to, v128.load(from, 16), 16);
          v128.store(to, v128.load(from, 32), 32);
          v128.store(to, v128.load(from, 48), 48);
        }
      }
    }
    packRow(scratch, width, groups + (row / groupRows) * groupBytes(width, format), row % groupRows, format);
  }
}

/** For each `span` rows, their mean plus the mean of all rows. A piece is four channels. */
export function poolContext(piece: usize, x: usize, rows: usize, width: usize, span: usize, out: usize): void {
  const bytes = width * 4;
  let total = f32x4.splat(0);
  let to = out + piece * 16;
  for (let first: usize = 0; first < rows; first += span, to += bytes) {
    const end = min(rows, first + span);
    let sum = f32x4.splat(0);
    for (let row = first; row < end; row++) sum = f32x4.add(sum, v128.load(x + row * bytes + piece * 16));
    v128.store(to, f32x4.div(sum, f32x4.splat((end - first) as f32)));
    total = f32x4.add(total, sum);
  }
  const mean = f32x4.div(total, f32x4.splat(rows as f32));
  for (let at = out + piece * 16; at < to; at += bytes) v128.store(at, f32x4.add(v128.load(at), mean));
}

/** Each row of `x`, followed by that of `added` times the sigmoid of `gates`, which has a row for each `span` rows. */
export function appendGated(
  piece: usize,
  x: usize,
  rows: usize,
  width: usize,
  added: usize,
  addedWidth: usize,
  gates: usize,
  span: usize,
  out: usize,
): void {
  const bytes = addedWidth * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    const to = out + row * (width * 4 + bytes);
    memory.copy(to, x + row * width * 4, width * 4);
    for (let at: usize = 0; at < bytes; at += 16) {
      const gate = sigmoid(v128.load(gates + (row / span) * bytes + at));
      v128.store(to + width * 4 + at, f32x4.mul(v128.load(added + row * bytes + at), gate));
    }
  }
}
