import { GELU, RELU, SILU, SQUARE } from "../layout";
import { madd } from "./relaxed";
import { exp2, LOG2_E, splat } from "./vector";

const ONE = splat(1);
const GELU_REACH = splat(49);
const GELU_MOST = splat(60);
const GELU1 = splat(-1.5950158 * LOG2_E);
const GELU3 = splat(-0.0740113 * LOG2_E);
const GELU5 = splat(0.00070303 * LOG2_E);

/** `x` times the sigmoid of a polynomial, which is within 0.00003 of the form with erf. @inline */
function gelu(x: v128): v128 {
  const square = f32x4.pmin(f32x4.mul(x, x), GELU_REACH);
  const power = f32x4.mul(x, madd(madd(GELU5, square, GELU3), square, GELU1));
  return f32x4.div(x, f32x4.add(ONE, exp2(f32x4.pmin(power, GELU_MOST))));
}

const MINUS_LOG2_E = splat(-LOG2_E);

/** @inline */
export function sigmoid(x: v128): v128 {
  return f32x4.div(ONE, f32x4.add(ONE, exp2(f32x4.pmin(f32x4.mul(x, MINUS_LOG2_E), GELU_MOST))));
}

/** The natural logarithm: the float's exponent, and a series for the rest, which lies around 1. @inline */
function log(value: v128): v128 {
  const x = f32x4.pmax(value, f32x4.splat(1e-30));
  const exponent = i32x4.shr_s(i32x4.sub(x, f32x4.splat(0.7)), 23);
  const rest = i32x4.sub(x, i32x4.shl(exponent, 23));
  const ratio = f32x4.div(f32x4.sub(rest, ONE), f32x4.add(rest, ONE));
  const square = f32x4.mul(ratio, ratio);
  const series = madd(madd(f32x4.splat(2.0 / 5), square, f32x4.splat(2.0 / 3)), square, f32x4.splat(2));
  return madd(f32x4.convert_i32x4_s(exponent), f32x4.splat(1 / LOG2_E), f32x4.mul(ratio, series));
}

/** In place, on `count` floats. */
export function activate(activation: i32, x: usize, count: usize): void {
  const end = x + count * 4;
  if (activation === GELU) {
    for (let at = x; at < end; at += 32) {
      const first = gelu(v128.load(at));
      const second = gelu(v128.load(at, 16));
      v128.store(at, first);
      v128.store(at, second, 16);
    }
  } else if (activation === SILU) {
    for (let at = x; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), sigmoid(v128.load(at))));
  } else if (activation === RELU) {
    for (let at = x; at < end; at += 16) v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
  } else if (activation === SQUARE) {
    for (let at = x; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), v128.load(at)));
  } else {
    for (let at = x; at < end; at += 16) v128.store(at, log(v128.load(at)));
  }
}
