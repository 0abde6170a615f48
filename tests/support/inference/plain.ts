/** The operators in plain float code, on arrays of rows. */

export type Matrix = number[][];

const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const sumOf = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** `columns` has the weights of each output. */
export const linear = (x: Matrix, columns: Matrix, bias?: number[]) =>
  x.map((row) => columns.map((column, at) => dot(row, column) + (bias?.[at] ?? 0)));

export const add = (a: Matrix, b: Matrix) => a.map((row, index) => row.map((value, at) => value + b[index][at]));

/** The normal distribution's integral, by Simpson's rule. */
export function gelu(x: number): number {
  const [steps, end] = [200, Math.max(-9, Math.min(9, x))];
  let sum = 0;
  for (let step = 0; step <= steps; step++) {
    sum += (step % steps === 0 ? 1 : 2 + 2 * (step % 2)) * Math.exp(-(((end * step) / steps) ** 2) / 2);
  }
  return x * (0.5 + (sum * end) / steps / 3 / Math.sqrt(2 * Math.PI));
}

export const norm = (x: Matrix, gain: number[], bias: number[]) =>
  x.map((row) => {
    const mean = sumOf(row) / row.length;
    const centred = row.map((value) => value - mean);
    const spread = Math.sqrt(dot(centred, centred) / row.length + 1e-5);
    return centred.map((value, at) => (value / spread) * gain[at] + bias[at]);
  });

export function unfold(x: Matrix, taps: number, stride: number, padding: number): Matrix {
  const zeros = Array(padding).fill(x[0].map(() => 0));
  const padded = [...zeros, ...x, ...zeros];
  return padded.flatMap((_, at) =>
    at % stride || at + taps > padded.length ? [] : [padded.slice(at, at + taps).flat()],
  );
}

export function softmax(scores: number[]): number[] {
  const top = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - top));
  const total = sumOf(weights);
  return weights.map((weight) => weight / total);
}

/** `weights` is [queries, heads, keys]. */
export function attend(q: Matrix, k: Matrix, v: Matrix, heads: number, biasOf: (query: number, key: number) => number) {
  const size = q[0].length / heads;
  const part = (row: number[], head: number) => row.slice(head * size, (head + 1) * size);
  const weights = q.map((row, query) =>
    Array.from({ length: heads }, (_, head) =>
      softmax(k.map((key, at) => dot(part(row, head), part(key, head)) / Math.sqrt(size) + biasOf(query, at))),
    ),
  );
  const context = weights.map((byHead) =>
    v[0].map((_, column) => sumOf(byHead[Math.floor(column / size)].map((weight, key) => weight * v[key][column]))),
  );
  return { context, weights };
}

export const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

export const gate = (row: number[]) =>
  row.slice(0, row.length / 2).map((value, at) => value * sigmoid(row[row.length / 2 + at]));

/** `filter` has a row for each tap. */
export function convolveChannels(x: Matrix, filter: Matrix, bias: number[], { bands, bandTaps, stride }): Matrix {
  const inputChannels = x[0].length / bands;
  const places = (count: number) => Array.from({ length: Math.ceil(count / stride) }, (_, at) => at * stride);
  const input = (row: number, band: number, channel: number) =>
    band >= 0 && band < bands ? (x[row]?.[band * inputChannels + (channel % inputChannels)] ?? 0) : 0;
  const [up, left] = [(filter.length / bandTaps) >> 1, bandTaps >> 1];
  return places(x.length).map((row) =>
    places(bands).flatMap((band) =>
      bias.map((start, channel) =>
        filter.reduce(
          (sum, weights, tap) =>
            sum +
            weights[channel] * input(row - up + Math.floor(tap / bandTaps), band - left + (tap % bandTaps), channel),
          start,
        ),
      ),
    ),
  );
}
