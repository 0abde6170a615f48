import { InferenceSession } from "onnxruntime-node";
import { expect, test } from "vitest";
import { GpuBackend } from "@/lib/inference/gpu/gpu-backend";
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
