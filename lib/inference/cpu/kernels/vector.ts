import { madd } from "./relaxed";

/** @inline */
export function roundUp(value: usize, multiple: usize): usize {
  return ((value + multiple - 1) / multiple) * multiple;
}

/** @inline */
export function sumOfLanes(x: v128): f32 {
  const halves = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** @inline */
export function largestLane(x: v128): f32 {
  const halves = f32x4.pmax(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** Of `count` floats, a multiple of 16. @inline */
export function largestOf(x: usize, count: usize): f32 {
  let largest = v128.load(x);
  for (let at = x; at < x + count * 4; at += 64) {
    const first = f32x4.pmax(v128.load(at), v128.load(at, 16));
    largest = f32x4.pmax(largest, f32x4.pmax(first, f32x4.pmax(v128.load(at, 32), v128.load(at, 48))));
  }
  return largestLane(largest);
}

/** V8 builds a constant vector anew in every round of a loop, but reads a variable with one load. */
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** Adding this to a float leaves the nearest integer in its low bits. */
export const ROUNDER = splat(12582912);

/** The nearest integers to `x * factor`. @inline */
export function rounded(x: v128, factor: v128): v128 {
  return i32x4.sub(madd(x, factor, ROUNDER), ROUNDER);
}

const LEAST_POWER = splat(-60);
const EXP0 = splat(0.99999926);
const EXP1 = splat(0.69312181);
const EXP2 = splat(0.24024745);
const EXP3 = splat(0.05591786);
const EXP4 = splat(0.0095701);

/** 2 to a power under 127, to five digits. It stops at 2^-60, short of the tiny floats that are slow. @inline */
export function exp2(power: v128): v128 {
  const x = f32x4.pmax(power, LEAST_POWER);
  const whole = f32x4.add(x, ROUNDER);
  const rest = f32x4.sub(x, f32x4.sub(whole, ROUNDER));
  const fraction = madd(madd(madd(madd(EXP4, rest, EXP3), rest, EXP2), rest, EXP1), rest, EXP0);
  return i32x4.add(fraction, i32x4.shl(whole, 23));
}

export const LOG2_E = Math.LOG2E as f32;
