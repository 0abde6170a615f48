import type { ConformerOperators } from "@/lib/inference/conformer-operators";
import type { Backend, Program, Rows, Tensor } from "@/lib/inference/operators";
import type { ParakeetConfig } from "./model";

/** One encoder frame is made from this many frames of features, and the seven before them. */
const SUBSAMPLING = 8;
/** The first convolution makes 128 numbers of each one, so it takes this many encoder frames at a time. */
const STRETCH = 64;
/** On the GPU a stage is one graph, whose weights are in memory twice while it is made. */
const STAGE_LAYERS = 4;

type Stage = Program<"x", "x", ConformerOperators>;

const subsample: Stage = (ops, { x: features }) => {
  const layer = (index: number) => `encoder.subsampling.layers.${index}`;
  let bands = features.width;
  let x = ops.convolveChannels(features, layer(0), { bands, stride: 2, activation: "relu" });
  for (const index of [2, 5]) {
    bands /= 2;
    const halved = ops.convolveChannels(x, layer(index), { bands, stride: 2 });
    const mixed = ops.linear(ops.reshape(halved, x.width / bands), layer(index + 1), { activation: "relu" });
    x = ops.reshape(mixed, halved.width);
  }
  return { x: ops.linear(x, "encoder.subsampling.linear") };
};

function conformerLayer(ops: ConformerOperators, input: Tensor, layer: string): Tensor {
  const feedForward = (x: Tensor, name: string) => {
    const wide = ops.linear(ops.norm(x, `${layer}.norm_${name}`), `${layer}.${name}.linear1`, { activation: "silu" });
    return ops.linear(wide, `${layer}.${name}.linear2`, { add: x });
  };
  const attend = (x: Tensor) => {
    const normed = ops.norm(x, `${layer}.norm_self_att`);
    const project = (name: string) => ops.linear(normed, `${layer}.self_attn.${name}_proj`);
    const context = ops.attendRelative(project("q"), project("k"), project("v"), `${layer}.self_attn.distances`);
    return ops.linear(context, `${layer}.self_attn.o_proj`, { add: x });
  };
  const convolve = (x: Tensor) => {
    const gated = ops.gate(ops.linear(ops.norm(x, `${layer}.norm_conv`), `${layer}.conv.pointwise_conv1`));
    const filtered = ops.convolveChannels(gated, `${layer}.conv.filter`, { bands: 1, stride: 1, activation: "silu" });
    return ops.linear(filtered, `${layer}.conv.pointwise_conv2`, { add: x });
  };
  const x = feedForward(convolve(attend(feedForward(input, "feed_forward1"))), "feed_forward2");
  return ops.norm(x, `${layer}.norm_out`);
}

export class Encoder {
  private readonly stages: Stage[] = [];

  constructor(
    private readonly config: ParakeetConfig,
    private readonly backend: Backend<ConformerOperators>,
  ) {
    const count = config.encoder_config.num_hidden_layers;
    for (let from = 0; from < count; from += STAGE_LAYERS) {
      const to = Math.min(count, from + STAGE_LAYERS);
      this.stages.push((ops, { x }) => {
        for (let index = from; index < to; index++) x = conformerLayer(ops, x, `encoder.layers.${index}`);
        return { x: to === count ? ops.linear(x, "encoder_projector") : x };
      });
    }
  }

  /** A row for every 80 ms, as the decoder wants it. */
  async encode({ data, width: bands }: Rows<Float32Array>): Promise<Rows<Float32Array>> {
    const width = this.config.encoder_config.hidden_size;
    const frames = Math.ceil(data.length / bands / SUBSAMPLING);
    let x: Rows<Float32Array> = { data: new Float32Array(frames * width), width };
    for (let from = 0; from < frames; from += STRETCH) {
      const lead = Math.min(1, from);
      const features = data.subarray((from - lead) * SUBSAMPLING * bands, (from + STRETCH) * SUBSAMPLING * bands);
      const stretch = await this.backend.run(subsample, { x: { data: features, width: bands } });
      x.data.set(stretch.x.data.subarray(lead * width), from * width);
    }
    for (const stage of this.stages) ({ x } = await this.backend.run(stage, { x }));
    return x;
  }
}
