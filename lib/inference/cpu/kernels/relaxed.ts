// Every instruction whose result depends on the processor. The tests swap this file to imitate other processors.

/** Adds to each of four sums the products of four signed weights and four input bytes. @inline */
export function dot(weights: v128, inputs: v128, sums: v128): v128 {
  return i32x4.relaxed_dot_i8x16_i7x16_add_s(weights, inputs, sums);
}

/** Eight 16-bit sums, of two such products each. @inline */
export function dotPairs(weights: v128, inputs: v128): v128 {
  return i16x8.relaxed_dot_i8x16_i7x16_s(weights, inputs);
}

/** `a * b + c` @inline */
export function madd(a: v128, b: v128, c: v128): v128 {
  return f32x4.relaxed_madd(a, b, c);
}
