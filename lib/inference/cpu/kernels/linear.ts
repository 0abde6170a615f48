import { NO_ACTIVATION, PANEL_COLUMNS, PRODUCT_ROWS } from "../layout";
import { activate } from "./activations";
import { panelBytes } from "./panels";
import { groupRows } from "./processor";
import { product } from "./product";
import { cellsOf, groupBytes } from "./rows";

/** A piece is `PRODUCT_ROWS` by `pieceColumns` of the result, so that what it reads stays in the core's own cache. */
export function linear(
  piece: usize,
  pieceColumns: usize,
  groups: usize,
  rows: usize,
  depth: usize,
  format: i32,
  panels: usize,
  width: usize,
  activation: i32,
  added: usize,
  out: usize,
): void {
  const across = (width + pieceColumns - 1) / pieceColumns;
  const column = (piece % across) * pieceColumns;
  const columns = min(pieceColumns, width - column);
  const first = (piece / across) * PRODUCT_ROWS;
  const bytes = panelBytes(depth, format);
  const panel = panels + (column / PANEL_COLUMNS) * bytes;
  for (let row = first; row < min(rows, first + PRODUCT_ROWS); row += groupRows) {
    const group = groups + (row / groupRows) * groupBytes(depth, format);
    const count = min(groupRows, rows - row);
    const at = (row * width + column) * 4;
    product(
      format,
      group,
      count,
      panel,
      bytes,
      columns,
      cellsOf(depth, format),
      out + at,
      width * 4,
      added ? added + at : 0,
    );
    if (activation === NO_ACTIVATION) continue;
    for (let index: usize = 0; index < count; index++) activate(activation, out + at + index * width * 4, columns);
  }
}
