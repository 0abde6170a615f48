import type { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import { list, type Rows } from "@/lib/inference/operators";
import type { ParakeetConfig } from "./model";

/** What the decoder remembers of the tokens so far. */
export interface TextState {
  layers: { hidden: Float32Array; cell: Float32Array }[];
  /** What is added to a frame to predict from it. */
  output: Float32Array;
}

export interface Prediction {
  /** Each token's log-probability. The last is the blank's, which writes nothing. */
  scores: Float32Array;
  /** How many frames to move on afterwards. */
  duration: number;
}

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

/** An LSTM over the text, and the layer that joins it with a frame of sound. */
export class Decoder {
  constructor(
    private readonly config: ParakeetConfig,
    private readonly cpu: CpuBackend,
  ) {}

  /** The state after one more token. With no state, that of an empty text. */
  async read(state?: TextState, token = this.config.blank_token_id): Promise<TextState> {
    const { decoder_hidden_size: width, num_decoder_layers: count } = this.config;
    const zeros = new Float32Array(width);
    const layers: TextState["layers"] = [];
    let input: Rows = list(Int32Array.of(token));
    for (let index = 0; index < count; index++) {
      const before = state?.layers[index] ?? { hidden: zeros, cell: zeros };
      const { gates } = await this.cpu.run(
        (ops, { x, hidden }) => {
          const add = ops.linear(hidden, `decoder.lstm.${index}.hh`);
          return {
            gates: ops.linear(index ? x : ops.embed("decoder.embedding", x), `decoder.lstm.${index}.ih`, { add }),
          };
        },
        { x: input, hidden: { data: before.hidden, width } },
      );
      const [hidden, cell] = [new Float32Array(width), new Float32Array(width)];
      for (let at = 0; at < width; at++) {
        const gate = (which: number) => gates.data[which * width + at] as number;
        const kept = sigmoid(gate(1)) * (before.cell[at] as number) + sigmoid(gate(0)) * Math.tanh(gate(2));
        cell[at] = kept;
        hidden[at] = sigmoid(gate(3)) * Math.tanh(kept);
      }
      layers.push({ hidden, cell });
      input = { data: hidden, width };
    }
    const { y } = await this.cpu.run((ops, { x }) => ({ y: ops.linear(x, "decoder.decoder_projector") }), { x: input });
    return { layers, output: y.data };
  }

  async predict({ output }: TextState, frame: Float32Array): Promise<Prediction> {
    const { blank_token_id: blank, durations } = this.config;
    const joined = output.map((value, at) => Math.max(0, value + (frame[at] as number)));
    const { y } = await this.cpu.run((ops, { x }) => ({ y: ops.linear(x, "joint.head") }), {
      x: { data: joined, width: joined.length },
    });
    const moves = y.data.subarray(blank + 1, blank + 1 + durations.length);
    return { scores: logSoftmax(y.data.subarray(0, blank + 1)), duration: durations[indexOfLargest(moves)] as number };
  }
}

export function indexOfLargest(values: Float32Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if ((values[at] as number) > (values[best] as number)) best = at;
  return best;
}

/** A token this far under the best adds nothing to the sum. */
const NEGLIGIBLE = -16;

function logSoftmax(logits: Float32Array): Float32Array {
  const top = logits[indexOfLargest(logits)] as number;
  let sum = 0;
  for (let at = 0; at < logits.length; at++) {
    const under = (logits[at] as number) - top;
    if (under > NEGLIGIBLE) sum += Math.exp(under);
  }
  const total = top + Math.log(sum);
  for (let at = 0; at < logits.length; at++) logits[at] = (logits[at] as number) - total;
  return logits;
}
