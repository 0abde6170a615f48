import { Tensor } from "onnxruntime-web/jspi";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Backend } from "./backend";
import { type Driver, loopDriver, stepDriver } from "./decoder-drivers";
import { MASKED, MOST_REPEATS, NO_SPEECH } from "./graphs/decoder-graphs";
import { LANGUAGES } from "./languages";
import type { Frames } from "./merge-frames";
import { FRAMES_PER_SECOND, type WhisperModel } from "./model";

export interface DecoderRow {
  frames: Frames;
  /** Parts of the window, in its own seconds, whose language is asked for too. The same number in every row. */
  spans: TimeRange[];
}

/** What the model makes of a stretch of audio before it writes anything. */
export interface Heard {
  noSpeech: number;
  /** The probability of each of `LANGUAGES`, given that someone speaks. */
  odds: Float32Array;
}

export interface Decoded {
  whole: Heard;
  spans: (Heard & TimeRange)[];
  /** Without the end token. */
  tokens: number[];
  /** For each token, and then for the end token if there is one. */
  probabilities: number[];
  /** The highest probability that the watched tokens had at any step. */
  chance: number;
  /** Like `probabilities`: where the alignment heads looked, as an array over the row's frames. */
  attention: Float32Array[];
  /** False when it looped or ran out of room. */
  ended: boolean;
}

/** The int8 kernel is slow on a ragged last group of columns. */
const FRAME_MULTIPLE = 16;

export class Decoder {
  private constructor(
    private readonly model: WhisperModel,
    private readonly drive: Driver,
  ) {}

  static async create(model: WhisperModel, backend: Backend): Promise<Decoder> {
    return new Decoder(model, await (backend.loops ? loopDriver : stepDriver)(model, backend));
  }

  /** Greedy decoding of several windows at once, all after the same prompt. */
  async decode(rows: DecoderRow[], prompt: number[], mostTokens: number, watched: number[] = []): Promise<Decoded[]> {
    const { shape, generation } = this.model;
    const length =
      FRAME_MULTIPLE * Math.ceil(Math.max(...rows.map(({ frames }) => frames.sizes.length)) / FRAME_MULTIPLE);
    const spanCount = 1 + (rows[0]?.spans.length ?? 0);
    const states = new Float32Array(rows.length * length * shape.d_model);
    const spans = new Float32Array(rows.length * spanCount * length).fill(MASKED);
    rows.forEach((row, index) => {
      states.set(row.frames.states, index * length * shape.d_model);
      [undefined, ...row.spans].forEach((span, at) => {
        spans.set(spanBias(row.frames, span), (index * spanCount + at) * length);
      });
    });
    const outputs = await this.drive({
      states: new Tensor(states, [rows.length, length, shape.d_model]),
      spans: new Tensor(spans, [rows.length, 1, spanCount, length]),
      prompt: new Tensor(
        BigInt64Array.from(
          rows.flatMap(() => prompt),
          BigInt,
        ),
        [rows.length, prompt.length],
      ),
      // With none to watch, token 0 keeps the tensor from being empty, and its chance is ignored.
      watched: new Tensor(Int32Array.from(watched.length > 0 ? watched : [0])),
      steps: Math.min(mostTokens, shape.max_target_positions - prompt.length),
    });

    const heardSize = outputs.heard.length / rows.length / spanCount;
    const languageCount = Math.min(LANGUAGES.length, Object.keys(generation.lang_to_id).length);
    return rows.map(({ spans }, row) => {
      const heard = (span: number): Heard => {
        const values = outputs.heard.subarray((row * spanCount + span) * heardSize).subarray(0, heardSize);
        return { noSpeech: values.at(-1) as number, odds: normalized(values.subarray(0, languageCount)) };
      };
      const decoded: Decoded = {
        whole: heard(0),
        spans: spans.map((span, index) => ({ ...span, ...heard(index + 1) })),
        tokens: [],
        probabilities: [],
        chance: 0,
        attention: [],
        ended: false,
      };
      if (decoded.whole.noSpeech > NO_SPEECH) return { ...decoded, ended: true };
      const trigrams = new Map<string, number>();
      for (let at = row; at < outputs.token.length; at += rows.length) {
        const token = Number(outputs.token[at]);
        decoded.probabilities.push(outputs.probability[at] as number);
        if (watched.length > 0) decoded.chance = Math.max(decoded.chance, outputs.chance[at] as number);
        decoded.attention.push(outputs.alignment.subarray(at * length, (at + 1) * length));
        decoded.ended = token === generation.eos_token_id;
        if (decoded.ended) break;
        decoded.tokens.push(token);
        const trigram = decoded.tokens.slice(-3).join();
        trigrams.set(trigram, (trigrams.get(trigram) ?? 0) + 1);
        if ((trigrams.get(trigram) as number) > MOST_REPEATS) break;
      }
      return decoded;
    });
  }
}

/** Attention in proportion to each frame's size, to the audio inside `span` and to the padding. */
function spanBias({ sizes, audible }: Frames, span?: TimeRange): number[] {
  let end = 0;
  return sizes.map((size, index) => {
    const start = end;
    end += size / FRAMES_PER_SECOND;
    return !span || index >= audible || (end > span.start && start < span.end) ? Math.log(size) : MASKED;
  });
}

function normalized(values: Float32Array): Float32Array {
  const sum = values.reduce((total, value) => total + value, 1e-20);
  return values.map((value) => value / sum);
}
