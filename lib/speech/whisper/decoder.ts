import type { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import type { KeyCache } from "@/lib/inference/cpu/key-cache";
import type { StepOperators, View } from "@/lib/inference/cpu/step-operators";
import { discard } from "@/lib/inference/discard";
import { nextTask } from "@/lib/inference/next-task";
import { list, type Rows, type Tensor } from "@/lib/inference/operators";
import { floatTensor, matrixShape, type StoredTensor, tensorOf } from "@/lib/inference/stored-tensor";
import { feedForward, selfProjections } from "./layers";
import { type FrameSizes, type Frames, sizeBias } from "./merge-frames";
import { HEAD_SIZE, type WhisperModel } from "./model";

const EMBEDDING = "decoder.embed_tokens";
const RULED_OUT = -1e30;
const USUAL_TOKENS = 128;

/** The audio as the decoder attends to it. */
export interface Memory extends FrameSizes {
  /** One for each layer. */
  caches: KeyCache[];
}

export interface Token {
  id: number;
  position: number;
  /** Which of its sequence's tokens it sees, and which of the audio's frames. */
  sees: View;
  hears: View;
  /** Whether what would follow it is asked for. */
  asked: boolean;
}

/** Some tokens of one sequence. */
export interface Question {
  tokens: Token[];
  memory: Memory;
  /** The sequence's earlier tokens, one cache for each layer. These tokens are added. */
  past: KeyCache[];
  /** Which tokens may follow: those of text, or all up to no-timestamps, which takes in the languages. */
  among: "text" | "all";
  /** Tokens whose probability is reported, chosen or not. */
  watched: readonly number[];
}

export interface Prediction {
  token: number;
  probability: number;
  /** Of each watched token. */
  chances: Float32Array;
  /** Where the alignment heads looked, over the memory's frames. */
  attention: Float32Array;
}

/** The biases that `Decoder` needs among its back end's tensors. */
export function decoderTensors({ tensors, generation }: WhisperModel): [string, StoredTensor][] {
  const { outputs } = matrixShape(tensorOf(tensors, `${EMBEDDING}.weight`));
  const upTo = (end: number) => new Float32Array(outputs).fill(RULED_OUT, end);
  // Text has no special token but the end, and none of the symbols with which subtitles describe sounds.
  const text = upTo(generation.eos_token_id + 1);
  for (const token of generation.suppress_tokens) text[token] = RULED_OUT;
  return [
    ["among.text", floatTensor(text, [outputs])],
    ["among.all", floatTensor(upTo(generation.no_timestamps_token_id), [outputs])],
  ];
}

/** Answers all questions that wait in one step, which reads the weights once. So sequences join and leave at any step. */
export class Decoder {
  private waiting: { question: Question; answer: (predictions: Promise<Prediction[]>) => void }[] = [];
  private stepping = false;
  /** For each layer, its heads that follow the audio. */
  private readonly alignmentHeads: number[][];

  constructor(
    private readonly model: WhisperModel,
    private readonly cpu: CpuBackend,
  ) {
    this.alignmentHeads = Array.from({ length: model.shape.decoder_layers }, (_, index) =>
      model.generation.alignment_heads.flatMap(([layer, head]) => (layer === index ? [head] : [])),
    );
  }

  /** What a memory of this many frames takes, with the past of a text of usual length. */
  bytesFor(frames: number): number {
    const [memory, past] = [this.createCaches("filled"), this.createCaches("growing")];
    return [
      ...memory.map((cache) => cache.bytesFor(frames)),
      ...past.map((cache) => cache.bytesFor(USUAL_TOKENS)),
    ].reduce((sum, bytes) => sum + bytes);
  }

  /** Uses up the states. The caller frees the caches. */
  async remember({ states, ...sizes }: Frames): Promise<Memory> {
    const caches = this.createCaches("filled");
    await this.cpu.run(
      (ops, { audio, bias }) => {
        for (const [index, cache] of caches.entries()) {
          const project = (part: string) => ops.linear(audio, `decoder.layers.${index}.encoder_attn.${part}_proj`);
          ops.remember(cache, project("k"), project("v"), bias);
        }
        return {};
      },
      { audio: { data: states, width: this.model.shape.d_model }, bias: list(sizeBias(sizes)) },
    );
    discard(states);
    return { ...sizes, caches };
  }

  /** Gives `use` the past of a new sequence. */
  async withSequence<Result>(use: (past: KeyCache[]) => Promise<Result>): Promise<Result> {
    const past = this.createCaches("growing");
    return use(past).finally(() => {
      for (const cache of past) cache.free();
    });
  }

  /** One prediction for each token that is asked about. */
  ask(question: Question): Promise<Prediction[]> {
    return new Promise((answer) => {
      this.waiting.push({ question, answer });
      if (!this.stepping) void this.stepWhileAsked();
    });
  }

  private async stepWhileAsked(): Promise<void> {
    this.stepping = true;
    while (this.waiting.length > 0) {
      // All who were just answered ask again before the next task, and so join this step.
      await nextTask();
      const batch = this.waiting.splice(0);
      const step = this.step(batch.map(({ question }) => question));
      for (const [index, { answer }] of batch.entries()) answer(step.then((all) => all[index] as Prediction[]));
      await step.catch(() => {});
    }
    this.stepping = false;
  }

  private createCaches(kind: "filled" | "growing"): KeyCache[] {
    return this.alignmentHeads.map(() => this.cpu.createCache(this.model.shape.d_model / HEAD_SIZE, HEAD_SIZE, kind));
  }

  private async step(questions: Question[]): Promise<Prediction[][]> {
    const tokens = questions.flatMap(({ tokens }) => tokens);
    const asked = tokens.flatMap(({ asked }, row) => (asked ? [row] : []));
    const watched = [...new Set(questions.flatMap(({ watched }) => watched))];
    const outputs = await this.cpu.run((ops, inputs) => this.layers(ops, inputs, questions), {
      ids: list(Int32Array.from(tokens, ({ id }) => id)),
      positions: list(Int32Array.from(tokens, ({ position }) => position)),
      asked: list(Int32Array.from(asked)),
      watched: list(Int32Array.from(watched)),
    });

    let row = -1;
    return questions.map((question) =>
      question.tokens
        .filter(({ asked }) => asked)
        .map(() => {
          const choice = rowOf(outputs[question.among] as Rows<Float32Array>, ++row);
          return {
            token: choice[0] as number,
            probability: choice[1] as number,
            chances: Float32Array.from(question.watched, (token) => choice[2 + watched.indexOf(token)] as number),
            attention: this.meanAttention(outputs, row, question.memory.sizes.length),
          };
        }),
    );
  }

  private layers(
    ops: StepOperators,
    { ids, positions, asked, watched }: Record<"ids" | "positions" | "asked" | "watched", Tensor>,
    questions: Question[],
  ): Record<string, Tensor> {
    const outputs: Record<string, Tensor> = {};
    const sees = questions.map(({ tokens }) => tokens.map(({ sees }) => sees));
    const hears = questions.map(({ tokens }) => tokens.map(({ hears }) => hears));
    let x = ops.add(ops.embed(EMBEDDING, ids), ops.gather(ops.weight("decoder.embed_positions.weight"), positions));
    for (const [index, heads] of this.alignmentHeads.entries()) {
      const layer = `decoder.layers.${index}`;
      const texts = questions.map(({ past }, at) => ({ cache: past[index] as KeyCache, views: sees[at] as View[] }));
      const [q, k, v] = selfProjections(ops, x, layer);
      ops.extend(texts, k, v);
      x = ops.linear(ops.attendEach(q, texts).context, `${layer}.self_attn.out_proj`, { add: x });

      const audio = questions.map(({ memory }, at) => ({
        cache: memory.caches[index] as KeyCache,
        views: hears[at] as View[],
      }));
      const query = ops.linear(ops.norm(x, `${layer}.encoder_attn_layer_norm`), `${layer}.encoder_attn.q_proj`);
      const { context, weights } = ops.attendEach(query, audio, heads);
      if (heads.length > 0) outputs[index] = ops.gather(weights, asked);
      x = feedForward(ops, ops.linear(context, `${layer}.encoder_attn.out_proj`, { add: x }), layer);
    }
    const logits = ops.linear(ops.norm(ops.gather(x, asked), "decoder.layer_norm"), EMBEDDING);
    for (const { among } of questions) outputs[among] ??= ops.choose(logits, ops.weight(`among.${among}`), watched);
    return outputs;
  }

  private meanAttention(outputs: Record<string, Rows<Float32Array>>, row: number, frames: number): Float32Array {
    const mean = new Float32Array(frames);
    const share = 1 / this.model.generation.alignment_heads.length;
    for (const [index, { length: heads }] of this.alignmentHeads.entries()) {
      if (heads === 0) continue;
      const weights = rowOf(outputs[index] as Rows<Float32Array>, row);
      for (let first = 0; first < weights.length; first += weights.length / heads) {
        for (let at = 0; at < frames; at++) mean[at] = (mean[at] as number) + share * (weights[first + at] as number);
      }
    }
    return mean;
  }
}

const rowOf = ({ data, width }: Rows<Float32Array>, row: number) => data.subarray(row * width, (row + 1) * width);
