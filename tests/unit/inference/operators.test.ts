import { InferenceSession } from "onnxruntime-node";
import { expect, test } from "vitest";
import { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import { GpuBackend } from "@/lib/inference/gpu/gpu-backend";
import { floatTensor } from "@/lib/inference/stored-tensor";
import { imitate, nodePool } from "../../support/inference/node-pool";
import { cpuErrors, operatorErrors, overLimit } from "../../support/inference/operator-errors";

test.each([
  ["x86 with VNNI", { signed: false, overflow: "none" }],
  ["x86 without it", { signed: false, overflow: "saturates" }],
  ["Arm with SDOT", { signed: true, overflow: "none" }],
  ["Arm without it", { signed: true, overflow: "wraps" }],
] as const)("the kernels give what plain float code gives, on %s", async (_, processor) => {
  const pool = await nodePool(imitate(processor));
  expect(Boolean(pool.kernels.SIGNED.value)).toBe(processor.signed);
  expect(Boolean(pool.kernels.PAIRED.value)).toBe(processor.overflow === "saturates");
  const errors = await cpuErrors(pool);
  expect(errors.length).toBeGreaterThan(30);
  expect(overLimit(errors)).toEqual([]);
});

test("a matrix in the slices of stored format 1 is read as it was written", async () => {
  // Two slices of 16 inputs by 32 outputs. Output 33 takes input 2, and output 5 takes input 15.
  const bytes = new Int8Array(2 * 16 * 32);
  bytes[(16 + 2) * 32 + 1] = 100;
  bytes[15 * 32 + 5] = -7;
  const tensors = new Map([
    ["layer.weight", { type: "int8", dims: [2, 16, 32], data: new Blob([bytes]) }],
    ["layer.weight.scale", floatTensor(Array(64).fill(0.5), [2, 1, 32])],
  ]);
  const x = { data: Float32Array.from({ length: 16 }, (_, input) => input * 17), width: 16 };
  const { y } = await new CpuBackend(await nodePool(), tensors).run((ops, { x }) => ({ y: ops.linear(x, "layer") }), {
    x,
  });
  expect([...y.data]).toEqual(Array(64).fill(0).with(33, 1700).with(5, -892.5));
});

test("a processor whose products are of no known kind is refused", async () => {
  const sevenBits = imitate({ signed: false, overflow: "none" }).replaceAll("shr_u(x, 8)", "shr_u(x, 9)");
  await expect(nodePool(sevenBits)).rejects.toThrow("of a kind that Scribe does not know");
});

test("the GPU's graphs give what plain float code gives", async () => {
  // Without that setting, the native runtime's 8-bit sums saturate on processors that lack VNNI.
  const extra = { session: { x64quantprecision: "1" } };
  const create = (model, options) => InferenceSession.create(model, { ...options, extra });
  expect(overLimit(await operatorErrors((tensors) => new GpuBackend(tensors, create)))).toEqual([]);
});
