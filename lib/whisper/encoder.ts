import { type InferenceSession, Tensor } from "onnxruntime-web/jspi";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { Backend } from "./backend";
import { buildFront, buildStage } from "./graphs/encoder-graphs";
import { Graph } from "./graphs/graph";
import type { Layers } from "./graphs/layers";
import { type Frames, mergeFrames } from "./merge-frames";
import { FRAMES_PER_SECOND, type WhisperModel, WINDOW_FRAMES } from "./model";
import type { Tuning } from "./tuning";

const FRAME_SAMPLES = SAMPLE_RATE / FRAMES_PER_SECOND;
/** Silence kept frame by frame after the audio: it lets the last word end, and its middle is the padding's pattern. */
const MARGIN_FRAMES = 16;
/** A window shorter than this is quick anyway, so none of it is merged. */
const LEAST_MERGED_FRAMES = 13 * FRAMES_PER_SECOND;

export class Encoder {
  private constructor(
    private readonly width: number,
    private readonly tuning: Tuning,
    private readonly front: InferenceSession,
    private readonly stages: InferenceSession[],
  ) {}

  static async create(model: WhisperModel, backend: Backend, tuning: Tuning): Promise<Encoder> {
    const compile = (build: (layers: Layers) => void) => {
      const graph = new Graph();
      build(new backend.Layers(graph, model));
      return backend.compile(graph);
    };
    const stages = [];
    let from = 0;
    for (const to of new Set([...tuning.merges.map(([layers]) => layers), model.shape.encoder_layers])) {
      stages.push(await compile((layers) => buildStage(layers, from, to)));
      from = to;
    }
    return new Encoder(model.shape.d_model, tuning, await compile(buildFront), stages);
  }

  /** `careful` merges nothing, for a second try. */
  async encode(samples: Float32Array, careful = false): Promise<Frames> {
    let frames = await this.embed(samples);
    const { audible } = frames;
    for (const [index, stage] of this.stages.entries()) {
      const { next } = await stage.run({
        states: new Tensor(frames.states, [frames.sizes.length, this.width]),
        bias: new Tensor(Float32Array.from(frames.sizes, Math.log)),
      });
      frames = { ...frames, states: next?.data as Float32Array };
      const share = this.tuning.merges[index]?.[1];
      if (share && !careful && audible >= LEAST_MERGED_FRAMES) frames = mergeFrames(frames, Math.ceil(audible * share));
    }
    return frames;
  }

  private async embed(samples: Float32Array): Promise<Frames> {
    const audible = Math.min(WINDOW_FRAMES, Math.ceil(samples.length / FRAME_SAMPLES) + MARGIN_FRAMES);
    const padded = new Float32Array(audible * FRAME_SAMPLES);
    padded.set(samples);
    const sources = Array.from({ length: audible }, (_, frame) => frame);
    const positions = [...sources];
    const sizes = sources.map(() => 1);
    for (let start = audible; start < WINDOW_FRAMES; start += this.tuning.paddingStride) {
      const size = Math.min(this.tuning.paddingStride, WINDOW_FRAMES - start);
      sources.push(audible - MARGIN_FRAMES / 2);
      positions.push(start + Math.floor(size / 2));
      sizes.push(size);
    }
    const { next } = await this.front.run({
      samples: new Tensor(padded),
      sources: new Tensor(Int32Array.from(sources)),
      positions: new Tensor(Int32Array.from(positions)),
    });
    return { states: next?.data as Float32Array, sizes, audible };
  }
}
