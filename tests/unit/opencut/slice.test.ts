import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Element } from "@/lib/opencut/page/core";
import { type Channel, valueAt } from "@/lib/opencut/page/curve";
import { volumeChannel } from "@/lib/opencut/page/keyframes";
import { withSettings } from "@/lib/opencut/page/shapes";
import { cutPiece } from "@/lib/opencut/page/slice";
import { toTicks } from "@/lib/timeline/snapshot";
import { animations, channel } from "../../support/keyframes";
import { makeElement } from "../../support/raw-scene";

const LENGTH = toTicks(10);

const channels = fc
  .uniqueArray(
    fc.tuple(
      fc.integer({ min: 0, max: 10 }),
      fc.integer({ min: -30, max: 5 }),
      fc.constantFrom("step", "linear", "bezier"),
    ),
    {
      minLength: 1,
      maxLength: 5,
      selector: ([seconds]) => seconds,
    },
  )
  .map((keys) => channel(...keys.toSorted(([a], [b]) => a - b)));

const stretches = fc
  .uniqueArray(fc.integer({ min: 0, max: 300 }), { minLength: 2, maxLength: 2 })
  .map(([a = 0, b = 0]) => ({ offset: Math.min(a, b) * 4000, duration: Math.abs(a - b) * 4000, start: 0 }));

describe.each(["params", "flat"] as const)("keyframes in the %s shape", (shape) => {
  const withVolume = (volume: Channel): Element =>
    withSettings(makeElement({ trimStart: toTicks(2), animations: animations(shape, { volume }) }), shape, {
      volume: 0,
    });
  const volumeAt = (element: Element, time: number) => valueAt(volumeChannel(element) ?? { keys: [] }, time) ?? 0;

  test("a piece has the value that the original had at each of its moments", () => {
    fc.assert(
      fc.property(channels, stretches, fc.double({ min: 0, max: 0.999, noNaN: true }), (volume, piece, share) => {
        const original = withVolume(volume);
        const time = Math.floor(share * piece.duration);
        expect(volumeAt(cutPiece(original, piece, "new"), time)).toBeCloseTo(
          volumeAt(original, piece.offset + time),
          1,
        );
      }),
      { numRuns: 500 },
    );
  });

  test("a piece past the last key holds its value only where the clip's own setting differs", () => {
    const piece = { offset: toTicks(5), duration: toTicks(1), start: 0 };
    expect(cutPiece(withVolume(channel([0, -20], [1, 0])), piece, "new").animations).toBeUndefined();
    const ducked = cutPiece(withVolume(channel([0, 0], [1, -20])), piece, "new");
    expect(volumeChannel(ducked)?.keys).toMatchObject([{ time: 0, value: -20 }]);
  });

  test("keys stay with their moment when trimmed source is uncovered", () => {
    const longer = cutPiece(
      withVolume(channel([1, -5], [2, 0])),
      { offset: -toTicks(1), duration: toTicks(11), start: 0 },
      "new",
    );
    expect(longer.trimStart).toBe(toTicks(1));
    expect(volumeChannel(longer)?.keys.map(({ time }) => time)).toEqual([toTicks(2), toTicks(3)]);
  });
});

test("the channels of one colour get keys with one id", () => {
  const color = { r: channel([0, 0], [10, 1]), g: channel([0, 1], [10, 0]) };
  const piece = cutPiece(
    makeElement({ animations: { color } }),
    { offset: toTicks(2), duration: toTicks(8), start: 0 },
    "new",
  );
  const { r, g } = (piece.animations as { color: typeof color }).color;
  expect([r.keys[0]?.value, g.keys[0]?.value]).toEqual([0.2, 0.8]);
  expect(r.keys[0]?.id).toBe(g.keys[0]?.id);
});

test("at any speed, a piece's trims are whole and add up to its recording", () => {
  fc.assert(
    fc.property(stretches, fc.double({ min: 0.01, max: 5, noNaN: true }), (piece, rate) => {
      const { trimStart, trimEnd } = cutPiece(
        makeElement({ retime: { rate }, trimStart: 7, trimEnd: 9 }),
        piece,
        "new",
      );
      expect([trimStart, trimEnd].every(Number.isInteger)).toBe(true);
      expect(Math.abs(trimStart + piece.duration * rate + trimEnd - (16 + LENGTH * rate))).toBeLessThanOrEqual(1.5);
    }),
  );
});

test("a still may grow, and a recording may not pass its end", () => {
  const piece = { offset: 0, duration: toTicks(11), start: 0 };
  expect(cutPiece(makeElement({ type: "image" }), piece, "new")).toMatchObject({ duration: toTicks(11), trimEnd: 0 });
  expect(() => cutPiece(makeElement(), piece, "new")).toThrow("outside its recording");
});
