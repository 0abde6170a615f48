// How the two sides of a matrix product lie in memory. The kernels and the code that calls them share this file.
//
// Both sides are made of cells of four bytes, which hold four 8-bit numbers or one float. Rows are packed in groups and
// a matrix's columns in panels. Each starts with a header, and then has the first cell of every member, the second
// cell of every member, and so on, which is the order in which the product reads them.

export const INT8 = 0;
export const FLOAT32 = 1;

export const GROUP_ROWS = 6;
/** For each row, two floats: its value is `step * byte + offset`. */
export const GROUP_HEADER = 48;
export const GROUP_CELLS = 24;

export const PANEL_COLUMNS = 8;
/** Four numbers for each column, at the places below. */
export const PANEL_HEADER = 128;
export const PANEL_CELLS = 32;
/** What one unit of the column's bytes is worth. */
export const SCALE = 0;
/** The integer at which its sum of products starts. */
export const START = 32;
/** What a row's offset is multiplied by. */
export const TOTAL = 64;
export const BIAS = 96;

/** Attention's weights and values have a scale for each block of this many keys, so that small weights survive. */
export const BLOCK_KEYS = 128;

export const NO_ACTIVATION = 0;
export const GELU = 1;
export const SQUARE = 2;
export const LOG = 3;
export const SILU = 4;
export const RELU = 5;

/** How many rows one piece of work has, in kernels that take each row by itself. */
export const PIECE_ROWS = 30;
/** The same in the matrix product. Both are whole groups, of five rows or of six. */
export const PRODUCT_ROWS = 90;
