import { expect, test } from "vitest";
import { Allowance } from "@/lib/inference/allowance";

test("work starts in order as room comes free, also after a failure, and too large a piece goes alone", async () => {
  const allowance = new Allowance(10);
  const running = new Set<number>();
  const together: number[][] = [];
  const results = await Promise.allSettled(
    [4, 6, 3, 20, 1].map((size) =>
      allowance.use(size, async () => {
        together.push([...running.add(size)]);
        await new Promise((resolve) => setTimeout(resolve, size));
        running.delete(size);
        if (size === 4) throw new Error("failed");
      }),
    ),
  );
  expect(together).toEqual([[4], [4, 6], [6, 3], [20], [1]]);
  expect(results.filter(({ status }) => status === "rejected")).toHaveLength(1);
});
