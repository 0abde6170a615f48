import { GROUP_ROWS } from "../layout";
import { dot, dotPairs } from "./relaxed";

// WebAssembly defines the dot product only for inputs up to 127. We use all eight bits, so we ask what happens to them.

function sumOf(weight: i8, input: i8, paired: bool): i32 {
  const weights = i8x16.splat(weight);
  const inputs = i8x16.splat(input);
  const sums = paired ? i32x4.extadd_pairwise_i16x8_s(dotPairs(weights, inputs)) : dot(weights, inputs, i32x4.splat(0));
  return i32x4.extract_lane(sums, 0);
}

function holdsLargestSum(): bool {
  const sum = sumOf(127, -128, false);
  return sum === -4 * 127 * 128 || sumOf(127, -1, false) === 4 * 127 * 255;
}

/** Without VNNI, x86 adds two products in 16 bits, which saturate. Two weights must then add up to 128 at most. */
export const PAIRED: bool = !holdsLargestSum();

/** Arm reads an input byte as signed, so 128 is taken off each one and added back through the column's start. */
export const SIGNED: bool = sumOf(1, -1, PAIRED) < 0;

/** Adding pairs needs registers of its own, so a group has one row fewer. */
export const groupRows: usize = PAIRED ? GROUP_ROWS - 1 : GROUP_ROWS;

/** Whether the largest sums come out right with what was found. */
export function isUnderstood(): bool {
  const weight: i8 = PAIRED ? 64 : 127;
  const input = SIGNED ? -128 : 255;
  const expected = 4 * (weight as i32) * input;
  return sumOf(weight, input as i8, PAIRED) === expected && sumOf(-weight, input as i8, PAIRED) === -expected;
}
