import fc from "fast-check";
import { expect, test } from "vitest";
import { Downmixer } from "@/lib/audio/downmix";
import { endOf, type PcmBlock, placePcm } from "@/lib/audio/pcm";
import { toSpeechChunks } from "@/lib/audio/speech-chunks";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";

async function* stream(blocks: PcmBlock[]) {
  yield* blocks;
}

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Ten samples a second. */
const block = (start: number, ...samples: number[]) => ({
  start,
  sampleRate: 10,
  channels: [Float32Array.from(samples)],
});
const place = async (start: number, end: number, ...blocks: PcmBlock[]) =>
  (await collect(placePcm(stream(blocks), { start, end }))).flatMap(({ channels }) => [...(channels[0] ?? [])]);
const tone = (hertz: number, rate: number, from = 0) =>
  Float32Array.from({ length: rate }, (_, at) => Math.sin(2 * Math.PI * hertz * (from + at / rate)) / 2);

test("sound is placed by its timestamps", async () => {
  expect(await place(0, 9, block(-0.2, 1, 2, 3))).toEqual([3]);
  expect(await place(0, 9, block(0.2, 1), block(0.5, 2))).toEqual([0, 0, 1, 0, 0, 2]);
  expect(await place(0, 9, block(0, 1, 2), block(0.1, 3, 4))).toEqual([1, 2, 4]);
  expect(await place(0.1, 0.5, block(0, 1, 2), block(7, 3))).toEqual([2, 0, 0, 0]);
});

test("blocks follow each other exactly, and jitter never adds up", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: -8, max: 10 }), { minLength: 1, maxLength: 200 }), async (errors) => {
      let time = 0;
      const blocks = errors.map((error, index) => {
        time += index > 0 ? 0.05 + error / 1000 : 0;
        return { start: time, sampleRate: 1000, channels: [new Float32Array(50)] };
      });
      const placed = await collect(placePcm(stream(blocks), { start: 0, end: Number.POSITIVE_INFINITY }));
      expect(placed.map(({ start }) => start)).toEqual([0, ...placed.slice(0, -1).map(endOf)]);
      expect(Math.abs(endOf(placed.at(-1) as PcmBlock) - (time + 0.05))).toBeLessThan(0.026);
    }),
  );
});

test.each([8000, 11_025, 44_100, 48_000, 96_000])("a tone at %i Hz keeps its level, phase and length", async (rate) => {
  const blocks = [0, 1].map((start) => ({ start, sampleRate: rate, channels: [tone(440, rate, start)] }));
  const chunks = await collect(toSpeechChunks(stream(blocks), 0));
  const samples = chunks.flatMap((chunk) => [...chunk.samples]);
  expect(samples).toHaveLength(2 * SAMPLE_RATE);
  const errors = tone(440, SAMPLE_RATE, 0.5).map((wanted, at) => Math.abs(wanted - (samples[at + 8000] ?? 9)));
  expect(Math.max(...errors)).toBeLessThan(0.002);
});

test("what lies above 8 kHz is filtered out, not folded down", async () => {
  const [chunk] = await collect(
    toSpeechChunks(stream([{ start: 0, sampleRate: 48_000, channels: [tone(10_000, 48_000)] }]), 0),
  );
  expect(Math.max(...(chunk?.samples.subarray(1000) ?? [1]))).toBeLessThan(1e-4);
});

test("a voice survives opposite phase, a change of phase and a NaN", () => {
  const voice = tone(200, 8000);
  const mixer = new Downmixer();
  expect(mixer.mix([voice, voice.map((sample) => -sample)])).toEqual(voice);
  expect(mixer.mix([voice, voice]).subarray(1000)).toEqual(voice.subarray(1000));
  expect([...mixer.mix([Float32Array.of(Number.NaN, 0.5)])]).toEqual([0, 0.5]);
});
