import { InferenceSession } from "onnxruntime-node";
import { expect, test } from "vitest";
import { GpuBackend } from "@/lib/inference/gpu/gpu-backend";
import type { Rows } from "@/lib/inference/operators";
import { Parakeet } from "@/lib/speech/parakeet/parakeet";
import reference from "../../../fixtures/parakeet/reference.json";
import { nodePool } from "../../../support/inference/node-pool";
import { asFloats } from "../../../support/parakeet/read-checkpoint";
import { smallModel } from "../../../support/parakeet/small-model";

const pool = await nodePool();
const extra = { session: { x64quantprecision: "1" } };
const graphs = (tensors) =>
  new GpuBackend(tensors, (model, options) => InferenceSession.create(model, { ...options, extra }));

/** Over the size of the reference, which has every seventh frame. */
function errorOf({ data, width }: Rows): number {
  const wrong = reference.frames.flatMap((row, index) => row.map((value, at) => value - data[7 * index * width + at]));
  return Math.hypot(...wrong) / Math.hypot(...reference.frames.flat());
}

test.each([
  ["our kernels", undefined],
  ["the GPU's graphs", graphs],
])("on %s it gives the frames and tokens of Python's ParakeetForTDT", async (_, startGpu) => {
  const { model, samples } = smallModel(asFloats);
  const parakeet = await Parakeet.load(model, pool, startGpu);
  const frames = await parakeet.encode(samples);
  expect(errorOf(frames)).toBeLessThan(0.002);

  const expected = reference.steps.filter(([token]) => token !== model.config.blank_token_id);
  const tokens = await parakeet.write(frames, { terms: [] });
  expect(new Set(expected.map(String)).size).toBeGreaterThan(3);
  expect(tokens.map(({ token, duration }) => [token, duration])).toEqual(expected);

  const quantised = await Parakeet.load(smallModel().model, pool, startGpu);
  expect(errorOf(await quantised.encode(samples))).toBeLessThan(0.1);
});
