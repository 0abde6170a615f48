// What a convolutional network needs besides the product.

import { PIECE_ROWS } from "../layout";
import { groupRows } from "./processor";
import { madd } from "./relaxed";
import { groupBytes, packRow } from "./rows";
import { scratch } from "./scratch";
import { exp2, LOG2_E } from "./vector";

/** Each channel times its gain plus its bias, unless `gain` is 0, and then nothing below zero. */
export function rectify(piece: usize, x: usize, rows: usize, width: usize, gain: usize, bias: usize, out: usize): void {
  const zero = f32x4.splat(0);
  const bytes = width * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    for (let at: usize = 0, place = row * bytes; at < bytes; at += 16, place += 16) {
      const value = v128.load(x + place);
      v128.store(out + place, f32x4.pmax(gain ? madd(value, v128.load(gain + at), v128.load(bias + at)) : value, zero));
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
      const power = f32x4.mul(v128.load(gates + (row / span) * bytes + at), f32x4.splat(-LOG2_E));
      const divisor = f32x4.add(f32x4.splat(1), exp2(f32x4.pmin(power, f32x4.splat(60))));
      v128.store(to + width * 4 + at, f32x4.div(v128.load(added + row * bytes + at), divisor));
    }
  }
}
