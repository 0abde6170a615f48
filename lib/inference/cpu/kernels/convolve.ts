import { NO_ACTIVATION, PIECE_ROWS } from "../layout";
import { activate, sigmoid } from "./activations";
import { madd } from "./relaxed";

/**
 * Convolves each channel by itself, over rows and over the `bands` that lie side by side in a row. A piece is a row of
 * the result. With one input channel, every output channel reads that one.
 */
export function convolveChannels(
  piece: usize,
  x: usize,
  inputRows: usize,
  bands: usize,
  inputChannels: usize,
  filter: usize,
  bias: usize,
  rowTaps: usize,
  bandTaps: usize,
  channels: usize,
  stride: usize,
  activation: i32,
  out: usize,
): void {
  const bytes = channels * 4;
  const outputBands = (bands + stride - 1) / stride;
  for (let band: usize = 0; band < outputBands; band++) {
    const to = out + (piece * outputBands + band) * bytes;
    memory.copy(to, bias, bytes);
    for (let tap: usize = 0; tap < rowTaps * bandTaps; tap++) {
      // A place before the first wraps round to a huge number.
      const sourceRow = piece * stride + tap / bandTaps - rowTaps / 2;
      const sourceBand = band * stride + (tap % bandTaps) - bandTaps / 2;
      if (sourceRow >= inputRows || sourceBand >= bands) continue;
      const from = x + (sourceRow * bands + sourceBand) * inputChannels * 4;
      const weights = filter + tap * bytes;
      if (inputChannels === 1) {
        const value = v128.load32_splat(from);
        for (let at: usize = 0; at < bytes; at += 32) addProducts(to + at, weights + at, value, value);
      } else {
        for (let at: usize = 0; at < bytes; at += 32) {
          addProducts(to + at, weights + at, v128.load(from + at), v128.load(from + at, 16));
        }
      }
    }
    if (activation !== NO_ACTIVATION) activate(activation, to, channels);
  }
}

/** @inline */
function addProducts(sums: usize, weights: usize, left: v128, right: v128): void {
  v128.store(sums, madd(v128.load(weights), left, v128.load(sums)));
  v128.store(sums, madd(v128.load(weights, 16), right, v128.load(sums, 16)), 16);
}

/** The first half of each row times the sigmoid of the second. `width` is that of a half. */
export function gate(piece: usize, x: usize, rows: usize, width: usize, out: usize): void {
  const bytes = width * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    const from = x + 2 * row * bytes;
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(out + row * bytes + at, f32x4.mul(v128.load(from + at), sigmoid(v128.load(from + bytes + at))));
    }
  }
}
