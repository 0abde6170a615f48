import { readFileSync } from "node:fs";
import { BufferSource, EncodedPacket, Input, OGG } from "mediabunny";
import { expect, test } from "vitest";
import { readPcm } from "@/lib/audio/decode";
import { createSpeechDecoder } from "@/lib/audio/speech-decoder";
import { speech } from "../../support/speech";
import { readAudio } from "../../support/whisper/read-audio";

const { audio } = speech("short");
const track = await new Input({ formats: [OGG], source: new BufferSource(readFileSync(audio)) }).getPrimaryAudioTrack();
const energyOf = (samples: ArrayLike<number>) => Array.from(samples).reduce((sum, value) => sum + value ** 2, 0);

async function decode(create = createSpeechDecoder): Promise<number[]> {
  const samples: number[] = [];
  for await (const { channels } of readPcm(track, { start: 0, end: 3 }, () => {}, create)) samples.push(...channels[0]);
  return samples;
}

test("Opus decodes to ffmpeg's sound, within a sample of its time", async () => {
  const [ours, theirs] = [await decode(), readAudio("-i", audio, "-t", "3")];
  expect(ours).toHaveLength(theirs.length);
  const errors = [-1, 0, 1].map((lag) => energyOf(ours.map((value, at) => value - (theirs[at + lag] ?? 0))));
  expect(Math.min(...errors) / energyOf(theirs)).toBeLessThan(0.1);
});

test("the header's gain is applied", async () => {
  const quieter = await decode((config, onDamage) => {
    const description = Uint8Array.from(config.description);
    new DataView(description.buffer).setInt16(16, -10 * 256, true);
    return createSpeechDecoder({ ...config, description }, onDamage);
  });
  expect(energyOf(quieter) / energyOf(await decode())).toBeCloseTo(0.1);
});

test.each([
  ["that makes no sense", Uint8Array.of(255, 255)],
  ["that is far too long", new Uint8Array(100_000)],
])("a packet %s is reported as damage", async (_, data) => {
  const damage: number[] = [];
  const decoder = createSpeechDecoder(await track.getDecoderConfig(), (time) => damage.push(time));
  expect(await decoder.decode(new EncodedPacket(data, "key", 7, 0.02))).toEqual([]);
  expect(damage).toEqual([7]);
});
