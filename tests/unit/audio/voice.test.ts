import fc from "fast-check";
import { expect, test } from "vitest";
import { surrounding } from "@/lib/audio/voice";

test("the surrounding level is what sorting each stretch gives", () => {
  const levels = fc.array(fc.integer({ min: -20, max: 0 }), { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(levels, fc.constantFrom(0.6, 1), fc.constantFrom(0.05, 0.9, 1), (values, seconds, share) => {
      const expected = values.map((_, frame) => {
        const start = frame - (frame % 10);
        const around = values.slice(Math.max(0, start - 100 * seconds), start + 10 + 100 * seconds);
        return around.sort((a, b) => a - b)[Math.round(share * (around.length - 1))];
      });
      expect([...surrounding(Float32Array.from(values), seconds, share)]).toEqual(expected);
    }),
  );
});
