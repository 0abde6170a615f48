import { expect, test } from "vitest";
import { needsMixing } from "@/lib/opencut/export/export-hook";
import { applyGain } from "@/lib/opencut/export/gain";
import { MIX_RATE, type Part, planStems } from "@/lib/opencut/export/stems";
import { downmix } from "@/lib/opencut/export/stereo";
import { toWav } from "@/lib/opencut/export/wav";
import type { Element, MediaAsset } from "@/lib/opencut/page/core";
import { toTicks } from "@/lib/timeline/snapshot";
import { channel } from "../../support/keyframes";
import { makeContent, makeElement } from "../../support/raw-scene";

const clip = (start: number, trimStart: number, fields: Partial<Element> = {}) =>
  makeElement({
    startTime: toTicks(start),
    duration: toTicks(1),
    trimStart: toTicks(trimStart),
    trimEnd: 1,
    ...fields,
  });

function gainsOf(element: Element): Float32Array {
  const part = planStems([element])[0]?.parts[0] as Part;
  const samples = new Float32Array(part.frames).fill(1);
  applyGain(samples.subarray(0, 1000), part, 0);
  applyGain(samples.subarray(1000), part, 1000);
  return samples;
}

test("a cut is faded on both sides, and a split that removed nothing is not", () => {
  const [stem] = planStems([clip(0, 0), clip(1, 1), clip(2, 5)]);
  expect(stem?.parts.map(({ fadeIn, fadeOut }) => [fadeIn, fadeOut])).toEqual([
    [false, false],
    [false, true],
    [true, true],
  ]);
  const gains = gainsOf(clip(0, 5));
  expect([gains[0], gains[MIX_RATE / 100], gains.at(-MIX_RATE / 100)]).toEqual([0, 1, 1]);
  expect(gains.at(-1)).toBeLessThan(0.01);
});

test("each speed gets a stem at the source's own pace, and a long silence starts another", () => {
  const retime = { rate: 2, maintainPitch: true };
  expect(planStems([clip(0, 0), clip(1, 0, { retime }), clip(3, 0, { retime }), clip(100, 0)])).toMatchObject([
    { startTime: 0, frames: MIX_RATE },
    {
      startTime: toTicks(1),
      duration: toTicks(3),
      retime,
      frames: 6 * MIX_RATE,
      parts: [{ firstFrame: 0 }, { firstFrame: 4 * MIX_RATE }],
    },
    { startTime: toTicks(100) },
  ]);
});

test("volume keyframes follow the clip's time at a changed speed", () => {
  const gains = gainsOf(clip(0, 0, { retime: { rate: 2 }, animations: { volume: channel([0, 0], [1, -40]) } }));
  expect(gains[MIX_RATE]).toBeCloseTo(0.1, 3);
});

test("the centre of 5.1 reaches both sides", () => {
  const sides = downmix([0, 0, 1, 1, 0, 0].map((level) => Float32Array.of(level)));
  expect(sides).toEqual([Float32Array.of(Math.SQRT1_2), Float32Array.of(Math.SQRT1_2)]);
});

test("OpenCut keeps an export that decodes each file once", () => {
  const assets = ["a", "b"].map((id) => ({ id, type: "video" }) as MediaAsset);
  expect(needsMixing(makeContent([clip(0, 0), clip(1, 0, { mediaId: "b" })]).tracks, assets)).toBe(false);
  expect(needsMixing(makeContent([clip(0, 0), clip(1, 0)]).tracks, assets)).toBe(true);
});

test("a mix above full scale is written quieter instead of clipped", async () => {
  const sides = [Float32Array.of(2, -1), Float32Array.of(0, 0.5)];
  const buffer = { length: 2, sampleRate: MIX_RATE, getChannelData: (side: number) => sides[side] } as AudioBuffer;
  const { file, headroom } = await toWav(buffer, "mix.wav");
  expect(headroom).toBeCloseTo(6.02);
  expect([...new Int16Array(await file.slice(44).arrayBuffer())]).toEqual([32767, 0, -16383, 8192]);
});
