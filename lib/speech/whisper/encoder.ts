import pLimit from "p-limit";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { discard } from "@/lib/inference/discard";
import { type Backend, list, type Program, type Tensor } from "@/lib/inference/operators";
import { feedForward, selfProjections } from "./layers";
import { logMel } from "./log-mel";
import { type Frames, mergeFrames, sizeBias } from "./merge-frames";
import { FRAMES_PER_SECOND, HEAD_SIZE, type ModelShape, WINDOW_FRAMES } from "./model";
import type { Tuning } from "./tuning";

const FRAME_SAMPLES = SAMPLE_RATE / FRAMES_PER_SECOND;
/** Silence kept frame by frame after the audio: it lets the last word end, and its middle is the padding's pattern. */
const MARGIN_FRAMES = 16;
/** With fewer frames of its own than this, a word or two is lost among those that stand for the padding. */
const LEAST_FRAMES = 112;
/** A window shorter than this is quick anyway, so none of it is merged. */
const LEAST_MERGED_FRAMES = 13 * FRAMES_PER_SECOND;

const audibleFrames = ({ length }: Float32Array) =>
  Math.min(WINDOW_FRAMES, Math.max(LEAST_FRAMES, Math.ceil(length / FRAME_SAMPLES) + MARGIN_FRAMES));

/**
 * The two convolutions and the positions. Output frame i is frame `sources[i]` of the audio at place `positions[i]` of
 * the window, so one silent frame can stand in for all padding.
 */
const front: Program<"mel" | "sources" | "positions", "states"> = (ops, { mel, sources, positions }) => {
  const convolve = (x: Tensor, name: string, stride: number) =>
    ops.linear(ops.unfold(x, { taps: 3, stride, padding: 1 }), name, { activation: "gelu" });
  const features = convolve(convolve(mel, "encoder.conv1", 1), "encoder.conv2", 2);
  const places = ops.gather(ops.weight("encoder.embed_positions.weight"), positions);
  return { states: ops.add(ops.gather(features, sources), places) };
};

type Stage = Program<"states" | "bias", "states">;

/** Layers `from` up to `to`. */
function stage(shape: ModelShape, from: number, to: number): Stage {
  return (ops, { states, bias }) => {
    let x = states;
    for (let index = from; index < to; index++) {
      const layer = `encoder.layers.${index}`;
      const context = ops.attend(...selfProjections(ops, x, layer), { heads: shape.d_model / HEAD_SIZE, bias });
      x = feedForward(ops, ops.linear(context, `${layer}.self_attn.out_proj`, { add: x }), layer);
    }
    return { states: to === shape.encoder_layers ? ops.norm(x, "encoder.layer_norm") : x };
  };
}

export class Encoder {
  private readonly stages: Stage[];
  /** Whole windows in turn, so that the first can be decoded while the next is encoded. */
  private readonly inTurn = pLimit(1);

  /** `cpu` has the log-mel's matrices. */
  constructor(
    private readonly shape: ModelShape,
    private readonly tuning: Tuning,
    private readonly cpu: Backend,
    private readonly backend = cpu,
  ) {
    const ends = [...new Set([...tuning.merges.map(([layers]) => layers), shape.encoder_layers])];
    this.stages = ends.map((to, index) => stage(shape, ends[index - 1] ?? 0, to));
  }

  /** How many frames `encode` will give. */
  countFrames(samples: Float32Array, merge: boolean): number {
    const audible = audibleFrames(samples);
    const share = (merge && audible >= LEAST_MERGED_FRAMES && this.tuning.merges.at(-1)?.[1]) || 1;
    return Math.ceil(audible * share) + Math.ceil((WINDOW_FRAMES - audible) / this.tuning.paddingStride);
  }

  encode(samples: Float32Array, merge: boolean): Promise<Frames> {
    return this.inTurn(async () => {
      let frames = await this.embed(samples);
      const { audible } = frames;
      for (const [index, stage] of this.stages.entries()) {
        const inputs = { states: { data: frames.states, width: this.shape.d_model }, bias: list(sizeBias(frames)) };
        frames = { ...frames, states: (await this.backend.run(stage, inputs)).states.data };
        discard(inputs.states.data);
        const share = this.tuning.merges[index]?.[1];
        if (share && merge && audible >= LEAST_MERGED_FRAMES) frames = mergeFrames(frames, Math.ceil(audible * share));
      }
      return frames;
    });
  }

  private async embed(samples: Float32Array): Promise<Frames> {
    const audible = audibleFrames(samples);
    const sources = Array.from({ length: audible }, (_, frame) => frame);
    const positions = [...sources];
    const sizes = sources.map(() => 1);
    for (let start = audible; start < WINDOW_FRAMES; start += this.tuning.paddingStride) {
      const size = Math.min(this.tuning.paddingStride, WINDOW_FRAMES - start);
      sources.push(audible - MARGIN_FRAMES / 2);
      positions.push(start + Math.floor(size / 2));
      sizes.push(size);
    }
    const mel = await logMel(this.cpu, samples, 2 * audible);
    const { states } = await this.backend.run(front, {
      mel,
      sources: list(Int32Array.from(sources)),
      positions: list(Int32Array.from(positions)),
    });
    discard(mel.data);
    return { states: states.data, sizes, audible };
  }
}
