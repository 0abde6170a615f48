import loadSpeex, { type Speex } from "@echogarden/speex-resampler-wasm/simd";

/** Speex's scale goes to 10. At 5, aliases are already far below anything audible. */
const QUALITY = 5;

let loading: Promise<Speex> | undefined;

/** Changes the sample rate of one channel, piece by piece, without shifting it in time. */
export interface Resampler {
  process(samples: Float32Array): Float32Array;
  /** Gives the last samples and frees the resampler. */
  finish(): Float32Array;
}

export async function createResampler(from: number, to: number): Promise<Resampler> {
  if (from === to) return { process: (samples) => samples, finish: () => new Float32Array() };
  loading ??= loadSpeex();
  const speex = await loading;
  const state = speex._speex_resampler_init(1, from, to, QUALITY, 0);
  speex._speex_resampler_skip_zeros(state);

  function process(samples: Float32Array): Float32Array {
    const room = Math.ceil((samples.length * to) / from) + 1;
    // One allocation holds the two lengths, the input and the output, as 32-bit cells.
    const lengths = speex._malloc((2 + samples.length + room) * 4);
    const input = lengths + 8;
    const output = input + samples.byteLength;
    speex.HEAPU32.set([samples.length, room], lengths / 4);
    speex.HEAPF32.set(samples, input / 4);
    speex._speex_resampler_process_float(state, 0, input, lengths, output, lengths + 4);
    const result = speex.HEAPF32.slice(output / 4, output / 4 + (speex.HEAPU32[lengths / 4 + 1] ?? 0));
    speex._free(lengths);
    return result;
  }

  return {
    process,
    finish() {
      const tail = process(new Float32Array(speex._speex_resampler_get_input_latency(state)));
      speex._speex_resampler_destroy(state);
      return tail;
    },
  };
}
