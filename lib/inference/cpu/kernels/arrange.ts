import { PIECE_ROWS } from "../layout";

export function add(piece: usize, a: usize, b: usize, rows: usize, width: usize, out: usize): void {
  const end = min(rows, (piece + 1) * PIECE_ROWS) * width * 4;
  for (let at = piece * PIECE_ROWS * width * 4; at < end; at += 16) {
    v128.store(out + at, f32x4.add(v128.load(a + at), v128.load(b + at)));
  }
}

export function gather(piece: usize, x: usize, indices: usize, rows: usize, width: usize, out: usize): void {
  const bytes = width * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    memory.copy(out + row * bytes, x + load<usize>(indices + row * 4) * bytes, bytes);
  }
}

export function unfold(
  piece: usize,
  x: usize,
  inputRows: usize,
  width: usize,
  taps: usize,
  stride: usize,
  padding: usize,
  rows: usize,
  out: usize,
): void {
  const bytes = width * 4;
  for (let row = piece * PIECE_ROWS; row < min(rows, (piece + 1) * PIECE_ROWS); row++) {
    for (let tap: usize = 0; tap < taps; tap++) {
      // A row before the first wraps round to a huge number.
      const source = row * stride + tap - padding;
      const to = out + (row * taps + tap) * bytes;
      if (source < inputRows) memory.copy(to, x + source * bytes, bytes);
      else memory.fill(to, 0, bytes);
    }
  }
}
