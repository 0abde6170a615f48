/** A keyframe. `time` is in ticks from its clip's start. One that switches instead of gliding has no segment. */
export interface Key<Value = number> {
  id: string;
  time: number;
  value: Value;
  segmentToNext?: "step" | "linear" | "bezier";
  tangentMode?: string;
  leftHandle?: Handle;
  rightHandle?: Handle;
}

/** A Bézier control point, relative to its key. */
export interface Handle {
  dt: number;
  dv: number;
}

export interface Channel<Value = number> {
  /** In order of time. */
  keys: Key<Value>[];
  extrapolation?: { before: "hold" | "linear"; after: "hold" | "linear" };
}

type Cubic = [number, number, number, number];

const mix = (from: number, to: number, share: number) => from + (to - from) * share;

/** De Casteljau's construction: the control values of the curve before and after `share`. */
function divide([a, b, c, d]: Cubic, share: number): [Cubic, Cubic] {
  const [ab, bc, cd] = [mix(a, b, share), mix(b, c, share), mix(c, d, share)];
  const [abc, bcd] = [mix(ab, bc, share), mix(bc, cd, share)];
  const point = mix(abc, bcd, share);
  return [
    [a, ab, abc, point],
    [point, bcd, cd, d],
  ];
}

interface Arc {
  /** The handle at its start, and the one at its end. */
  out: Handle;
  into: Handle;
}

/** Divides the Bézier segment between two keys at a time, into two that draw the same curve. */
export function divideSegment(from: Key, to: Key, time: number): { value: number; before: Arc; after: Arc } {
  const third = { dt: (to.time - from.time) / 3, dv: (to.value - from.value) / 3 };
  const out = from.rightHandle ?? third;
  const into = to.leftHandle ?? { dt: -third.dt, dv: -third.dv };
  const times: Cubic = [from.time, from.time + out.dt, to.time + into.dt, to.time];
  const values: Cubic = [from.value, from.value + out.dv, to.value + into.dv, to.value];

  // Twenty halvings is OpenCut's own precision, so both arrive at the same key.
  let share = 0.5;
  for (let halving = 2; halving <= 21; halving++) share += (divide(times, share)[0][3] < time ? 1 : -1) / 2 ** halving;

  const [timesBefore, timesAfter] = divide(times, share);
  const [valuesBefore, valuesAfter] = divide(values, share);
  const arc = (t: Cubic, v: Cubic): Arc => ({
    out: { dt: Math.round(t[1] - t[0]), dv: v[1] - v[0] },
    into: { dt: 0 - Math.round(t[3] - t[2]), dv: v[2] - v[3] },
  });
  return { value: valuesBefore[3], before: arc(timesBefore, valuesBefore), after: arc(timesAfter, valuesAfter) };
}

const along = (from: Key, to: Key, time: number) =>
  mix(from.value, to.value, (time - from.time) / (to.time - from.time));

/** The channel's value at a time, or undefined when it has no keys. */
export function valueAt({ keys, extrapolation }: Channel, time: number): number | undefined {
  const index = keys.findLastIndex((key) => key.time <= time);
  const [from, to] = [keys[index], keys[index + 1]];
  if (from && to) {
    if (from.segmentToNext === "step" || from.time === time) return from.value;
    return from.segmentToNext === "bezier" ? divideSegment(from, to, time).value : along(from, to, time);
  }
  const [edge, inner, mode] = from ? [from, keys.at(-2), extrapolation?.after] : [to, keys[1], extrapolation?.before];
  return edge && inner && mode === "linear" && inner.time !== edge.time ? along(edge, inner, time) : edge?.value;
}
