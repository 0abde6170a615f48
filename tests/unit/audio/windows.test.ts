import fc from "fast-check";
import { expect, test } from "vitest";
import { level } from "@/lib/audio/level";
import { type AudioChunk, SAMPLE_RATE } from "@/lib/audio/speech-window";
import { loudnessOf } from "@/lib/audio/voice";
import { cutWindows } from "@/lib/audio/windows";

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
