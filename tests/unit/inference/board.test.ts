import { expect, test, vi } from "vitest";
import { nodePool } from "../../support/inference/node-pool";

test("a kernel that traps fails its call, and the next one works", async () => {
  const pool = await nodePool();
  vi.spyOn(console, "error").mockImplementation(() => {});
  const x = pool.heap.store(new Float32Array(61 * 16).fill(2));
  expect(() => pool.run("add", 3, [x, x, 61, 16, 2 ** 31])).toThrow('The kernel "add" failed.');
  pool.run("add", 3, [x, x, 61, 16, x]);
  expect(new Set(pool.heap.floats(x, 61 * 16))).toEqual(new Set([4]));
});
