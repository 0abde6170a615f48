import fc from "fast-check";
import { expect, test } from "vitest";
import { level } from "@/lib/audio/level";
import { selectWindows } from "@/lib/audio/select-windows";
import { type AudioChunk, SAMPLE_RATE } from "@/lib/audio/speech-window";
import { loudnessOf } from "@/lib/audio/voice";
import { cutWindows } from "@/lib/audio/windows";
import { mergeRanges, subtractRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";

const tone = (seconds: number, gain: (time: number) => number) =>
  Float32Array.from({ length: seconds * SAMPLE_RATE }, (_, at) => Math.sin(at / 3) * gain(at / SAMPLE_RATE));

async function windowsOf(chunks: AudioChunk[]): Promise<AudioChunk[]> {
  const windows = [];
  for await (const window of cutWindows(ReadableStream.from(chunks))) windows.push(window);
  return windows;
}

test("windows are cut in pauses and hold every sample once, however the audio arrives", async () => {
  const samples = tone(70, (time) => (time % 12 > 11.5 ? 0 : 0.5));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1000, max: 2_000_000 }), async (size) => {
      const chunks = Array.from({ length: Math.ceil(samples.length / size) }, (_, at) => ({
        start: (at * size) / SAMPLE_RATE,
        samples: samples.subarray(at * size, (at + 1) * size),
      }));
      const windows = await windowsOf(chunks);
      expect(windows.map(({ start }) => Math.floor(start * 2) / 2)).toEqual([0, 11.5, 35.5, 59.5]);
      expect(
        Buffer.concat(windows.map((window) => new Uint8Array(window.samples.buffer))).equals(
          new Uint8Array(samples.buffer),
        ),
      ).toBe(true);
    }),
    { numRuns: 10 },
  );
});

test("any parts of a recording, in any order, get the windows of the whole", async () => {
  const samples = tone(640, (time) => (Math.sin(time * 1.7) + Math.sin(time * 0.61) > 1.2 ? 0.001 : 0.5));
  async function* decode({ start }: TimeRange) {
    yield { start, samples: samples.subarray(Math.round(start * SAMPLE_RATE)) };
  }
  async function select(wanted: TimeRange[], done: TimeRange[]): Promise<TimeRange[]> {
    const found = [];
    for await (const { start, samples } of selectWindows(decode, { wanted, done, exact: false })) {
      found.push({ start, end: Math.round(start * 100 + samples.length / 160) / 100 });
    }
    return found;
  }
  const whole = await select([{ start: 0, end: Infinity }], []);
  expect(Math.min(...whole.slice(0, -1).map(({ start, end }) => end - start))).toBeGreaterThan(8);
  expect(Math.max(...whole.map(({ start, end }) => end - start))).toBeLessThanOrEqual(29.6);

  const part = fc
    .tuple(fc.nat(6300), fc.integer({ min: 1, max: 600 }))
    .map(([at, length]) => ({ start: at / 10, end: (at + length) / 10 }));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(part, { minLength: 1, maxLength: 3 }), { maxLength: 3 }), async (requests) => {
      const stored: TimeRange[] = [];
      for (const request of requests) {
        const done = mergeRanges(stored, 0.001);
        stored.push(...(await select(subtractRanges(request, done), done)));
      }
      const touched = whole.filter((window) =>
        requests.flat().some(({ start, end }) => start < window.end - 0.011 && end > window.start + 0.011),
      );
      expect(stored).toEqual(expect.arrayContaining(touched));
      expect(whole).toEqual(expect.arrayContaining(stored));
    }),
    { numRuns: 15 },
  );
});

test("a jump in time starts a window, on a whole 10 ms", async () => {
  const windows = await windowsOf([0, 100.004].map((start) => ({ start, samples: tone(1, () => 1) })));
  expect(windows.map(({ start, samples }) => [start, samples.length])).toEqual([
    [0, 16_000],
    [100, 16_064],
  ]);
});

test("levelling lifts faint syllables and leaves steady noise down", () => {
  const syllables = (time: number) => (time % 0.3 < 0.15 ? 1 : 0.05);
  const loudness = loudnessOf(
    level(tone(12, (time) => (time < 4 ? syllables(time) : time < 8 ? 0.01 * syllables(time) : 0.001))),
  );
  const [loud, faint, noise] = [1, 5.5, 10].map((time) => Math.max(...loudness.subarray(time * 100, time * 100 + 100)));
  expect(loud - faint).toBeLessThan(12);
  expect(loud - noise).toBeGreaterThan(55);
});
