import { describePitch } from "./pitch";
import { describeRhythm } from "./rhythm";
import { spectrogramOf } from "./spectrogram";

/** Each row is one unit's bias and then its weights. */
export type Layer = readonly ArrayLike<number>[];

/** One hidden layer, from the features of a stretch to a score for each of `RECORDING_KINDS`. */
export interface Network {
  means: readonly number[];
  deviations: readonly number[];
  hidden: Layer;
  output: Layer;
}

/** None of them depends on how loud the stretch is. */
export function featuresOf(samples: Float32Array): number[] {
  const frames = spectrogramOf(samples);
  return [...describeRhythm(frames), ...describePitch(frames)];
}

export function normalize(features: readonly number[], { means, deviations }: Pick<Network, "means" | "deviations">) {
  return features.map((value, at) => Math.max(-4, Math.min(4, (value - (means[at] ?? 0)) / (deviations[at] ?? 1))));
}

function apply(layer: Layer, input: readonly number[]): number[] {
  return layer.map((row) => {
    let total = row[0] as number;
    for (let at = 0; at < input.length; at++) total += (row[at + 1] as number) * (input[at] as number);
    return total;
  });
}

/** `input` is normalized. The chances sum to one. */
export function runNetwork(network: Network, input: readonly number[]): { hidden: number[]; chances: number[] } {
  const hidden = apply(network.hidden, input).map((value) => Math.max(0, value));
  const odds = apply(network.output, hidden).map(Math.exp);
  const total = odds.reduce((sum, value) => sum + value);
  return { hidden, chances: odds.map((value) => value / total) };
}
