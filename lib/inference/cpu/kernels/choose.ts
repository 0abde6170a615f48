import { exp2, LOG2_E, largestLane, sumOfLanes } from "./vector";

/** @inline */
function scoresAt(logits: usize, bias: usize, at: usize): v128 {
  return f32x4.add(v128.load(logits + at), v128.load(bias + at));
}

/** The softmax of a row plus `bias`, as its likeliest column, that one's probability, and those of `count` columns. */
export function choose(
  piece: usize,
  x: usize,
  width: usize,
  bias: usize,
  columns: usize,
  count: usize,
  out: usize,
): void {
  const bytes = width * 4;
  const logits = x + piece * bytes;
  let tops = scoresAt(logits, bias, 0);
  for (let at: usize = 0; at < bytes; at += 32) {
    tops = f32x4.pmax(tops, f32x4.pmax(scoresAt(logits, bias, at), scoresAt(logits, bias, at + 16)));
  }
  const top = f32x4.splat(largestLane(tops));
  const toPower = f32x4.splat(LOG2_E);

  let sums = f32x4.splat(0);
  let best = width;
  for (let at: usize = 0; at < bytes; at += 16) {
    const scores = scoresAt(logits, bias, at);
    sums = f32x4.add(sums, exp2(f32x4.mul(f32x4.sub(scores, top), toPower)));
    const hits = i32x4.bitmask(f32x4.eq(scores, top));
    if (hits) best = min(best, at / 4 + ctz(hits));
  }
  const share: f32 = 1 / max<f32>(1, sumOfLanes(sums));

  const result = out + piece * (count + 2) * 4;
  store<f32>(result, best as f32);
  store<f32>(result, share, 4);
  for (let index: usize = 0; index < count; index++) {
    const at = load<usize>(columns + index * 4) * 4;
    const score = f32x4.splat(load<f32>(logits + at) + load<f32>(bias + at));
    store<f32>(result + index * 4, f32x4.extract_lane(exp2(f32x4.mul(f32x4.sub(score, top), toPower)), 0) * share, 8);
  }
}
