import { ChannelBackend } from "@/lib/inference/cpu/channel-backend";
import type { ChannelOperators } from "@/lib/inference/cpu/channel-operators";
import type { CpuTensor } from "@/lib/inference/cpu/cpu-operators";
import type { Pool } from "@/lib/inference/cpu/pool";
import type { Rows } from "@/lib/inference/operators";
import { readCheckpoint } from "./checkpoint";
import { BANDS, filterBanks } from "./filter-banks";
import { FIRST_WIDTH, HEAD, toVoiceWeights } from "./voice-weights";

const DENSE_BLOCKS = [
  { layers: 12, dilation: 1 },
  { layers: 24, dilation: 2 },
  { layers: 16, dilation: 2 },
];
/** A layer's gates hold for this many frames of 20 ms. */
const CONTEXT_SPAN = 100;
const RELU = { activation: "relu" } as const;

/** Two-dimensional convolutions, which leave a row for each frame. */
function head(ops: ChannelOperators, patches: CpuTensor): CpuTensor {
  const square = { frameTaps: 3, bandTaps: 3 };
  let x = ops.linear(patches, "head.conv1", RELU);
  let bands = BANDS;
  for (const block of ["1.0", "1.1", "2.0", "2.1"]) {
    const name = `head.layer${block}`;
    const bandStride = block.endsWith("0") ? 2 : 1;
    const shortcut = bandStride > 1 ? ops.convolveGrid(x, `${name}.shortcut.0`, { bands, bandStride }) : x;
    const inner = ops.convolveGrid(x, `${name}.conv1`, { ...square, bands, bandStride }, RELU);
    bands /= bandStride;
    x = ops.convolveGrid(inner, `${name}.conv2`, { ...square, bands }, { add: shortcut, ...RELU });
  }
  const { rows, block } = ops.convolveGrid(x, "head.conv2", { ...square, bands, bandStride: 2 }, RELU);
  return { rows: rows / HEAD.bands, width: HEAD.bands * HEAD.channels, block };
}

function trunk(ops: ChannelOperators, frames: CpuTensor): CpuTensor {
  let x = ops.convolveGrid(frames, "xvector.tdnn.linear", { frameTaps: 5, frameStride: 2 }, RELU);
  for (const [index, { layers, dilation }] of DENSE_BLOCKS.entries()) {
    for (let layer = 1; layer <= layers; layer++) {
      const name = `xvector.block${index + 1}.tdnnd${layer}`;
      const inner = ops.linear(ops.rectify(x, `${name}.nonlinear1.batchnorm`), `${name}.linear1`, RELU);
      const local = ops.convolveGrid(inner, `${name}.cam_layer.linear_local`, { frameTaps: 3, dilation });
      const context = ops.linear(ops.poolContext(inner, CONTEXT_SPAN), `${name}.cam_layer.linear1`, RELU);
      x = ops.appendGated(x, local, ops.linear(context, `${name}.cam_layer.linear2`), CONTEXT_SPAN);
    }
    const transit = `xvector.transit${index + 1}`;
    x = ops.linear(ops.rectify(x, `${transit}.nonlinear.batchnorm`), `${transit}.linear`);
  }
  return ops.rectify(x);
}

/** The three by three numbers around each band of each frame. One channel is too narrow for `convolveGrid`. */
function toPatches(banks: Float32Array): Rows {
  const data = new Float32Array(banks.length * FIRST_WIDTH);
  for (let at = 0; at < banks.length; at++) {
    const band = at % BANDS;
    for (let frame = at - BANDS, to = at * FIRST_WIDTH; frame <= at + BANDS; frame += BANDS, to += 3) {
      if (frame < 0 || frame >= banks.length) continue;
      if (band > 0) data[to] = banks[frame - 1] as number;
      data[to + 1] = banks[frame] as number;
      if (band < BANDS - 1) data[to + 2] = banks[frame + 1] as number;
    }
  }
  return { data, width: FIRST_WIDTH };
}

/** Each channel's mean, and then each one's deviation. */
function toStatistics({ data, width }: Rows): Rows {
  const rows = data.length / width;
  const statistics = new Float32Array(2 * width);
  for (let channel = 0; channel < width; channel++) {
    let [sum, squares] = [0, 0];
    for (let at = channel; at < data.length; at += width) {
      sum += data[at] as number;
      squares += (data[at] as number) ** 2;
    }
    statistics[channel] = sum / rows;
    statistics[width + channel] = Math.sqrt(Math.max(0, squares - (sum * sum) / rows) / (rows - 1));
  }
  return { data: statistics, width: 2 * width };
}

/** CAM++, which gives like numbers for like voices. It takes one call at a time. */
export class VoiceModel {
  private readonly backend: ChannelBackend;

  constructor(pool: Pool, checkpoint: Uint8Array) {
    this.backend = new ChannelBackend(pool, toVoiceWeights(readCheckpoint(checkpoint)));
  }

  /** Of a tenth of a second or more of one person's speech. */
  async embed(samples: Float32Array): Promise<Float32Array> {
    const frames = await this.backend.run(toPatches(filterBanks(samples)), (ops, x) => trunk(ops, head(ops, x)));
    return (await this.backend.run(toStatistics(frames), (ops, x) => ops.linear(x, "xvector.dense.linear"))).data;
  }
}
