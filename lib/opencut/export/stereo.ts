import type { PcmBlock } from "@/lib/audio/pcm";
import { createResampler, type Resampler } from "@/lib/audio/resampler";
import { MIX_RATE } from "./stems";

const HALF_POWER = Math.SQRT1_2;

/** Web Audio's shares of each channel in left and right, which the preview gets. Other layouts keep their first two. */
const DOWNMIX: Record<number, number[][]> = {
  4: [
    [0.5, 0, 0.5, 0],
    [0, 0.5, 0, 0.5],
  ],
  6: [
    [1, 0, HALF_POWER, 0, HALF_POWER, 0],
    [0, 1, HALF_POWER, 0, 0, HALF_POWER],
  ],
};

export function downmix(channels: Float32Array[]): Float32Array[] {
  const sides = DOWNMIX[channels.length]?.map((shares) =>
    channels.reduce(
      (sum, channel, index) => sum.map((sample, frame) => sample + (channel[frame] ?? 0) * (shares[index] ?? 0)),
      new Float32Array(channels[0]?.length ?? 0),
    ),
  );
  return sides ?? channels.slice(0, 2);
}

/** Blocks of one or two channels at the mix's rate. */
export async function* toMixFormat(blocks: AsyncIterable<PcmBlock>): AsyncGenerator<Float32Array[]> {
  let resamplers: Resampler[] = [];
  let format = "";
  for await (const { sampleRate, channels } of blocks) {
    const sides = downmix(channels);
    if (format !== `${sampleRate} ${sides.length}`) {
      yield resamplers.map((resampler) => resampler.finish());
      resamplers = await Promise.all(sides.map(() => createResampler(sampleRate, MIX_RATE)));
      format = `${sampleRate} ${sides.length}`;
    }
    yield sides.map((side, index) => resamplers[index]?.process(side) ?? side);
  }
  yield resamplers.map((resampler) => resampler.finish());
}
