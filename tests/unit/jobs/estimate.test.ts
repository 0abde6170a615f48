import fc from "fast-check";
import { expect, test } from "vitest";
import { Estimate } from "@/lib/jobs/estimate";

test("it moves at the expected speed before any result, from where an earlier try stopped", () => {
  const estimate = new Estimate(600, 300, 6, 0);
  estimate.take(30);
  expect(estimate.at(0)).toEqual({ fraction: 0.5, secondsLeft: 50 });
  expect(estimate.at(2)).toEqual({ fraction: 0.52, secondsLeft: 48 });
});

test("it learns a slower machine's speed", () => {
  const estimate = new Estimate(3600, 0, 6, 0);
  estimate.take(600);
  estimate.answer(600, 300);
  expect(estimate.at(300).secondsLeft / 1500).toBeCloseTo(1, 1);
});

test("it never falls, and never passes the audio that was handed over", () => {
  const step = fc.record({
    length: fc.integer({ min: 1, max: 240 }),
    time: fc.double({ min: 0, max: 200, noNaN: true }),
  });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const estimate = new Estimate(10_000, 0, 6, 0);
      let [now, taken, last] = [0, 0, 0];
      for (const { length, time } of steps) {
        estimate.take(length);
        taken += length;
        now += time;
        const { fraction } = estimate.at(now);
        expect(fraction).toBeGreaterThanOrEqual(last);
        expect(fraction).toBeLessThanOrEqual(taken / 10_000 + 1e-9);
        last = fraction;
        estimate.answer(length, now);
      }
    }),
  );
});
