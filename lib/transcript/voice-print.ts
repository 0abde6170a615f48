/** What a voice sounds like, in the voice model's numbers. Only its direction counts. */
export type VoicePrint = ArrayLike<number>;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** Near 1 for one person, and near 0 for most pairs of people. */
export const likeness = (a: VoicePrint, b: VoicePrint): number => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

/** How alike two prints of one voice are, if each is of this many seconds. The rest is noise. */
export const clarityOf = (seconds: number): number => seconds ** 1.5 / (seconds ** 1.5 + 0.55);

/** The same direction in eight bits. */
export function compactPrint(print: Float32Array): Int8Array {
  const factor = 127 / Math.max(...print.map(Math.abs));
  return Int8Array.from(print, (value) => Math.round(value * factor));
}
