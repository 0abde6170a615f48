import { BLOCK_KEYS, PANEL_COLUMNS, PIECE_ROWS } from "../layout";
import { mixValues, SCORES, scoreKeys } from "./attention";
import { headBytes, scoreScale } from "./cache";
import { panelBytes } from "./panels";
import { groupRows } from "./processor";
import { product } from "./product";
import { madd } from "./relaxed";
import { cellsOf } from "./rows";
import { scratch } from "./scratch";
import { roundUp } from "./vector";

/**
 * Self-attention in which a score also depends on how far the key lies from the query. `distances` is a matrix with
 * `span` columns for each head, whose middle one is for no distance. A piece is some queries of one head.
 */
export function attendRelative(
  piece: usize,
  q: usize,
  count: usize,
  width: usize,
  headSize: usize,
  cache: usize,
  format: i32,
  distances: usize,
  span: usize,
  out: usize,
): void {
  const perHead = (count + PIECE_ROWS - 1) / PIECE_ROWS;
  const index = piece / perHead;
  const capacity = roundUp(count, BLOCK_KEYS);
  const head = cache + index * headBytes(capacity, headSize, format);
  const keys = roundUp(count, 16);
  const bytes = panelBytes(headSize, format);
  const scale = f32x4.splat(scoreScale(headSize));
  // A group of queries needs a few more distances than there are keys, starting at a whole panel.
  const columns = keys + 2 * PANEL_COLUMNS;
  const byDistance = scratch + SCORES + groupRows * keys * 4;
  const first = (piece % perHead) * PIECE_ROWS;
  for (let row = first; row < min(count, first + PIECE_ROWS); row += groupRows) {
    const rows = min(groupRows, count - row);
    const at = (row * width + index * headSize) * 4;
    scoreKeys(q + at, width * 4, rows, headSize, head, count, format);

    const firstKey = index * span + span / 2 - row;
    const panel = (firstKey - rows + 1) / PANEL_COLUMNS;
    const cells = cellsOf(headSize, format);
    product(format, scratch, rows, distances + panel * bytes, bytes, columns, cells, byDistance, columns * 4, 0);
    for (let member: usize = 0; member < rows; member++) {
      const scores = scratch + SCORES + member * keys * 4;
      const from = byDistance + (member * columns + firstKey - member - panel * PANEL_COLUMNS) * 4;
      for (let key: usize = 0; key < keys * 4; key += 16) {
        v128.store(scores + key, madd(v128.load(from + key), scale, v128.load(scores + key)));
      }
    }
    mixValues(out + at, width * 4, rows, headSize, head, capacity, count, format, 0);
  }
}
