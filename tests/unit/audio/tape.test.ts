import { expect, test } from "vitest";
import { selectWindows } from "@/lib/audio/select-windows";
import { MARGIN, SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { TimeRange } from "@/lib/transcript/time-range";

const SOUND = Float32Array.from({ length: 70 * SAMPLE_RATE }, (_, at) => Math.sin(at / 7) * Math.sin(at / 9001));
const at = (time: number) => Math.max(0, Math.round(time * SAMPLE_RATE));

async function* decode({ start }: TimeRange) {
  for (let from = at(start); from < SOUND.length; from += 5000)
    yield { start: from / SAMPLE_RATE, samples: SOUND.subarray(from, from + 5000) };
}

async function windowsFrom(start: number) {
  const selection = { wanted: [{ start, end: Infinity }], done: [{ start: 0, end: start }], exact: false };
  const windows = [];
  for await (const window of selectWindows(decode, selection)) windows.push(window);
  return windows;
}

test("a window's margins are the sound beside it, also where a job resumes", async () => {
  const whole = await windowsFrom(0);
  const resumed = await windowsFrom(whole[1].start);
  expect(resumed.map(({ start }) => start)).toEqual(whole.slice(1).map(({ start }) => start));
  for (const { start, samples, before, after } of [...whole, ...resumed]) {
    const expected = SOUND.subarray(at(start - MARGIN), at(start + MARGIN) + samples.length);
    const heard = [...before, ...samples, ...after];
    expect(heard.length).toBe(expected.length);
    expect(heard.findIndex((value, index) => value !== expected[index])).toBe(-1);
  }
});
