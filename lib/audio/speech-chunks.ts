import { Downmixer } from "./downmix";
import type { PcmBlock } from "./pcm";
import { createResampler, type Resampler } from "./resampler";
import { type AudioChunk, SAMPLE_RATE } from "./speech-window";

/** Turns blocks that follow each other from `start` into what a speech model hears. */
export async function* toSpeechChunks(
  blocks: AsyncIterable<PcmBlock>,
  start: number,
  toRate = SAMPLE_RATE,
): AsyncGenerator<AudioChunk> {
  const downmixer = new Downmixer();
  let resampler: Resampler | undefined;
  let rate = 0;
  let emitted = 0;

  function* emit(samples: Float32Array | undefined) {
    if (!samples?.length) return;
    const chunk = { start: start + emitted / toRate, samples };
    emitted += samples.length;
    yield chunk;
  }

  for await (const { sampleRate, channels } of blocks) {
    if (sampleRate !== rate) {
      yield* emit(resampler?.finish());
      resampler = await createResampler(sampleRate, toRate);
      rate = sampleRate;
    }
    yield* emit(resampler?.process(downmixer.mix(channels)));
  }
  yield* emit(resampler?.finish());
}
