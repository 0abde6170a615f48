import { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import type { Pool } from "@/lib/inference/cpu/pool";
import { startPool } from "@/lib/inference/cpu/start-pool";
import type { View } from "@/lib/inference/cpu/step-operators";
import { type Backend, list, type Rows } from "@/lib/inference/operators";
import { floatMatrix, quantizeMatrix } from "@/lib/inference/quantize";
import { floatTensor, type StoredTensor } from "@/lib/inference/stored-tensor";
import { convertTensor } from "@/lib/speech/whisper/quantize";
import * as plain from "./plain";

/** Each case's worst row, as its error over its size, and the most that it may be. */
export type Errors = { name: string; error: number; limit: number }[];

const EXACT = 1e-4;
/** Eight bits on both sides cost about 1% on random numbers. A saturated sum or a wrong sign costs far more. */
const PRODUCT = 0.025;
const ATTENTION = 0.06;

let seed = 1;
const random = () => {
  seed = (seed * 48271) % 2147483647;
  return (2 * seed) / 2147483647 - 1;
};
const matrix = (rows: number, width: number, value: (row: number, column: number) => number = random) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: width }, (_, column) => value(row, column)));
const rowsOf = (x: plain.Matrix): Rows => ({ data: Float32Array.from(x.flat()), width: x[0].length });
const vector = (values: number[]) => floatTensor(values, [values.length]);
const asFloats = (columns: plain.Matrix) =>
  floatTensor(
    columns[0].flatMap((_, input) => columns.map((column) => column[input])),
    [columns[0].length, columns.length],
  );
const asInt8 = (name: string, columns: plain.Matrix) =>
  convertTensor(`${name}.weight`, [columns.length, columns[0].length], columns.flat());

function errorOf({ data, width }: Rows, expected: plain.Matrix): number {
  if (data.length !== expected.length * width) return Number.POSITIVE_INFINITY;
  const errors = expected.map((row, index) => {
    const wrong = Math.hypot(...row.map((value, at) => value - data[index * width + at]));
    return wrong / (Math.hypot(...row) + 1e-9);
  });
  return Math.max(...errors);
}

/** The operators that every back end has, on shapes that fill no tile, piece or block evenly. */
export async function operatorErrors(create: (tensors: Map<string, StoredTensor>) => Backend): Promise<Errors> {
  seed = 1;
  const errors: Errors = [];
  const check = async (name, limit, tensors, inputs, program, expected: plain.Matrix) => {
    const { y } = await create(new Map(tensors)).run((ops, given) => ({ y: program(ops, given) }), inputs);
    errors.push({ name, limit, error: errorOf(y, expected) });
  };

  for (const [rows, inputs, outputs] of [
    [1, 16, 16],
    [2, 240, 48],
    [3, 48, 272],
    [4, 64, 32],
    [11, 400, 80],
    [97, 80, 144],
  ]) {
    // Rows of very different sizes, which one scale for all would drown.
    const x = matrix(rows, inputs, (row) => random() * 100 ** (row % 3));
    const [columns, added, [bias]] = [matrix(outputs, inputs), matrix(rows, outputs), matrix(1, outputs)];
    const expected = plain.add(plain.linear(x, columns, bias), added);
    const given = { x: rowsOf(x), added: rowsOf(added) };
    const run = (ops, { x, added }) => ops.linear(x, "layer", { add: added });
    const withBias = (tensors) => [...tensors, ["layer.bias", vector(bias)]];
    const shape = `${rows} by ${inputs} by ${outputs}`;
    await check(`int8 linear, ${shape}`, PRODUCT, withBias(asInt8("layer", columns)), given, run, expected);
    await check(`float linear, ${shape}`, EXACT, withBias([["layer.weight", asFloats(columns)]]), given, run, expected);
  }

  // The largest sums there can be, in a matrix that is stored in slices.
  const extreme = [...matrix(1, 128, () => 1), ...matrix(1, 128, () => -1), ...matrix(1, 128, () => 0)];
  const signs = matrix(64, 128, (output) => (output % 2 ? 1 : -1));
  const sliced = (ops, { x }) => ops.linear(x, "decoder.layer");
  const given = { x: rowsOf(extreme) };
  await check("extreme sums", PRODUCT, asInt8("decoder.layer", signs), given, sliced, plain.linear(extreme, signs));

  const identity = [["same.weight", asFloats(matrix(16, 16, (row, column) => Number(row === column)))]];
  for (const [activation, apply, x] of [
    ["gelu", plain.gelu, matrix(7, 16, (row, column) => (column - 7.3) * 3 ** (row - 2))],
    ["silu", (value) => value * plain.sigmoid(value), matrix(7, 16, (row, column) => (column - 7.3) * 3 ** (row - 2))],
    ["relu", (value) => Math.max(0, value), matrix(7, 16)],
    ["square", (value) => value ** 2, matrix(7, 16)],
    ["log", Math.log, matrix(7, 16, () => 1e9 ** random())],
  ] as const) {
    const expected = x.map((row) => row.map(apply));
    const run = (ops, { x }) => ops.linear(x, "same", { activation });
    await check(activation, EXACT, identity, { x: rowsOf(x) }, run, expected);
  }

  const x = matrix(61, 48, (row) => random() + row);
  const [gain, bias] = matrix(2, 48);
  const normTensors = Object.entries({ "norm.weight": vector(gain), "norm.bias": vector(bias) });
  await check(
    "norm",
    1e-3,
    normTensors,
    { x: rowsOf(x) },
    (ops, { x }) => ops.norm(x, "norm"),
    plain.norm(x, gain, bias),
  );
  const indices = x.map((_, row) => (row * 7) % 13);
  const table = [["table", floatTensor(x.flat(), [61, 48])]];
  const gathered = indices.map((row) => x[row]);
  const inputs = { x: rowsOf(x), indices: list(Int32Array.from(indices)) };
  const addRows = (ops, { x, indices }) => ops.add(x, ops.gather(ops.weight("table"), indices));
  await check("gather and add", EXACT, table, inputs, addRows, plain.add(x, gathered));
  for (const [taps, stride, padding] of [
    [3, 1, 1],
    [3, 2, 1],
    [5, 2, 0],
  ]) {
    const run = (ops, { x }) => ops.unfold(x, { taps, stride, padding });
    await check(`unfold ${taps}, ${stride}`, EXACT, [], { x: rowsOf(x) }, run, plain.unfold(x, taps, stride, padding));
  }

  for (const [queries, keys, heads, size] of [
    [1, 1, 1, 64],
    [7, 17, 2, 64],
    [35, 129, 3, 16],
    [4, 301, 2, 128],
  ]) {
    const q = matrix(queries, heads * size, () => 3 * random());
    // What all keys share must cost no precision.
    const [k, v] = [matrix(keys, heads * size, () => random() + 20), matrix(keys, heads * size)];
    const [bias] = matrix(1, keys);
    const inputs = { q: rowsOf(q), k: rowsOf(k), v: rowsOf(v), bias: list(Float32Array.from(bias)) };
    const run = (ops, { q, k, v, bias }) => ops.attend(q, k, v, { heads, bias });
    const { context } = plain.attend(q, k, v, heads, (_, key) => bias[key]);
    const shape = `${queries} queries, ${keys} keys, heads of ${size}`;
    await check(`int8 attention, ${shape}`, ATTENTION, asInt8("any", signs), inputs, run, context);
    await check(`float attention, ${shape}`, 1e-3, [], inputs, run, context);
  }

  for (const [rows, bands, inputChannels, rowTaps, bandTaps, stride] of [
    [9, 16, 1, 3, 3, 2],
    [6, 5, 32, 3, 3, 2],
    [3, 1, 32, 9, 1, 1],
  ]) {
    const [x, filter, [bias]] = [matrix(rows, bands * inputChannels), matrix(rowTaps * bandTaps, 32), matrix(1, 32)];
    const layer = { "layer.weight": floatTensor(filter.flat(), [rowTaps, bandTaps, 32]), "layer.bias": vector(bias) };
    const run = (ops, { x }) => ops.convolveChannels(x, "layer", { bands, stride });
    const expected = plain.convolveChannels(x, filter, bias, { bands, bandTaps, stride });
    await check(`convolution over ${bands} bands`, EXACT, Object.entries(layer), { x: rowsOf(x) }, run, expected);
  }
  const halves = matrix(31, 64, () => 9 * random());
  const gated = halves.flatMap((row) => [0, 32].map((from) => plain.gate(row.slice(from, from + 32))));
  await check(
    "reshape and gate",
    EXACT,
    [],
    { x: rowsOf(halves) },
    (ops, { x }) => ops.gate(ops.reshape(x, 32)),
    gated,
  );

  for (const rows of [1, 13, 48]) {
    const [heads, size, span] = [2, 32, 160];
    const [q, k, v] = [matrix(rows, heads * size, () => 2 * random()), ...[0, 1].map(() => matrix(rows, heads * size))];
    const [columns, [bias]] = [matrix(heads * span, size), matrix(1, heads * span, () => 5 * random())];
    const byHead = Array.from({ length: heads }, (_, head) => {
      const part = (x: plain.Matrix) => x.map((row) => row.slice(head * size, (head + 1) * size));
      const scores = plain.linear(part(q), columns.slice(head * span), bias.slice(head * span));
      const biasOf = (query: number, key: number) => scores[query][span / 2 + key - query] / Math.sqrt(size);
      return plain.attend(part(q), part(k), part(v), 1, biasOf).context;
    });
    const expected = q.map((_, row) => byHead.flatMap((context) => context[row]));
    const shape = { outputs: heads * span, inputs: size, sliceWidth: span };
    const inputs = { q: rowsOf(q), k: rowsOf(k), v: rowsOf(v) };
    const run = (ops, { q, k, v }) => ops.attendRelative(q, k, v, "distances");
    for (const [limit, store] of [
      [ATTENTION, quantizeMatrix],
      [1e-3, floatMatrix],
    ] as const) {
      const tensors = [...store("distances.weight", columns.flat(), shape), ["distances.bias", vector(bias)]];
      await check(`relative attention, ${rows} rows, ${store.name}`, limit, tensors, inputs, run, expected);
    }
  }
  return errors;
}

/** The operators of a decoder's step. */
async function stepErrors(pool: Pool): Promise<Errors> {
  const errors: Errors = [];
  const add = (name: string, limit: number, got: Rows, expected: plain.Matrix) =>
    errors.push({ name, limit, error: errorOf(got, expected) });
  const columns = matrix(96, 32);
  const bias = columns.map((_, column) => (column % 5 === 0 ? -1e30 : 0));
  const cpu = new CpuBackend(pool, new Map([...asInt8("decoder.words", columns), ["bias", vector(bias)]]));

  const ids = [95, 0, 33];
  const logits = matrix(3, 96, () => 9 * random());
  const { embedded, chosen } = await cpu.run(
    (ops, { ids, logits }) => ({
      embedded: ops.embed("decoder.words", ids),
      chosen: ops.choose(logits, ops.weight("bias"), ids),
    }),
    { ids: list(Int32Array.from(ids)), logits: rowsOf(logits) },
  );
  add("embed", PRODUCT, embedded, [columns[95], columns[0], columns[33]]);
  const choices = logits.map((row) => {
    const odds = plain.softmax(row.map((value, at) => value + bias[at]));
    return [odds.indexOf(Math.max(...odds)), Math.max(...odds), ...ids.map((id) => odds[id])];
  });
  add("choose", 1e-6, chosen, choices);

  // Two sequences of different lengths. The growing one outgrows its first block.
  for (const kind of ["filled", "growing"] as const) {
    const parts = [131, 5].map((keys) => ({
      k: matrix(keys, 192),
      v: matrix(keys, 192),
      cache: cpu.createCache(3, 64, kind),
    }));
    for (const { k, v, cache } of parts) {
      const cuts = kind === "filled" ? [0, k.length] : [0, k.length - 4, k.length - 1, k.length];
      for (const [index, from] of cuts.slice(0, -1).entries()) {
        const [keys, values] = [k, v].map((x) => x.slice(from, cuts[index + 1]));
        await cpu.run(
          (ops, { k, v }) => {
            if (kind === "filled") ops.remember(cache, k, v);
            else ops.extend([{ cache, views: keys.map(() => [0, 0, 0]) }], k, v);
            return {};
          },
          { k: rowsOf(keys), v: rowsOf(values) },
        );
      }
    }
    const views: View[][] = [Array.from({ length: 7 }, (_, at) => [at * 20, at * 20 + 9, 129 + at]), [[0, 0, 0]]];
    const queries = views.map(({ length }) => matrix(length, 192, () => 3 * random()));
    const sequences = parts.map(({ cache }, at) => ({ cache, views: views[at] }));
    const got = await cpu.run((ops, { q }) => ops.attendEach(q, sequences, [0, 2]), { q: rowsOf(queries.flat()) });
    const expected = parts.map(({ k, v }, at) =>
      plain.attend(queries[at], k, v, 3, (query, key) => {
        const [from, to, rest] = views[at][query];
        return (key >= from && key < to) || key >= rest ? 0 : -1e9;
      }),
    );
    const limit = kind === "filled" ? ATTENTION : EXACT;
    add(
      `attention to ${kind} caches`,
      limit,
      got.context,
      expected.flatMap(({ context }) => context),
    );
    const span = got.weights.width / 2;
    const watched = expected[0].weights.flatMap(([first, , third]) => [first, third]);
    add(`its weights, ${kind}`, limit, { data: got.weights.data.subarray(0, 14 * span), width: span }, watched);
    for (const { cache } of parts) cache.free();
  }
  return errors;
}

export async function cpuErrors(pool: Pool): Promise<Errors> {
  // Memory that was used before holds anything.
  const { heap } = pool;
  const dirty = heap.allocate(2 ** 23);
  heap.bytes(dirty, 2 ** 23).fill(255);
  heap.free(dirty);
  return [...(await operatorErrors((tensors) => new CpuBackend(pool, tensors))), ...(await stepErrors(pool))];
}

/** For a worker of the browser. */
export async function errorsOnThreads(threads: number): Promise<{ paired: boolean; errors: Errors }> {
  const pool = await startPool(threads);
  return { paired: Boolean(pool.kernels.PAIRED.value), errors: await cpuErrors(pool) };
}

export const overLimit = (errors: Errors) => errors.filter(({ error, limit }) => !(error <= limit));
