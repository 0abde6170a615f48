import { type Network, normalize, runNetwork } from "@/lib/audio/classify/network";
import { RECORDING_KINDS } from "@/lib/transcript/recording-kind";
import type { Studio } from "./studio";

export interface Example {
  features: number[];
  /** An index of `RECORDING_KINDS`. */
  kind: number;
}

const HIDDEN_UNITS = 32;
const EPOCHS = 30;
const FIRST_STEP = 0.005;
/** Both keep the network from leaning on any one feature of the few voices that it learns from. */
const [DECAY, FEATURE_NOISE] = [5e-4, 0.5];

const round = (values: ArrayLike<number>) => Array.from(values, (value) => Number(value.toPrecision(3)));

function descend(row: Float64Array, input: readonly number[], error: number, step: number): void {
  row[0] = (row[0] as number) - step * error;
  for (let at = 1; at < row.length; at++) {
    row[at] = (row[at] as number) - step * (error * (input[at - 1] as number) + DECAY * (row[at] as number));
  }
}

/** Stochastic gradient descent on the cross-entropy. */
export function fitNetwork(examples: readonly Example[], studio: Studio): Network {
  const average = (value: (features: number[], at: number) => number) =>
    (examples[0]?.features ?? []).map(
      (_, at) => examples.reduce((sum, { features }) => sum + value(features, at), 0) / examples.length,
    );
  const means = round(average((features, at) => features[at] as number));
  const deviations = round(
    average((features, at) => ((features[at] as number) - (means[at] as number)) ** 2).map(Math.sqrt),
  );
  const layer = (units: number, inputs: number) =>
    Array.from({ length: units }, () => new Float64Array(inputs + 1).map(() => studio.between(-1, 1) / inputs ** 0.5));
  const [hidden, output] = [layer(HIDDEN_UNITS, means.length), layer(RECORDING_KINDS.length, HIDDEN_UNITS)];
  const network = { means, deviations, hidden, output };

  const steps = EPOCHS * examples.length;
  for (let done = 0; done < steps; done++) {
    const step = FIRST_STEP * (1 - done / steps);
    const { features, kind } = studio.pick(examples);
    const input = normalize(features, network).map((value) => value + studio.between(-FEATURE_NOISE, FEATURE_NOISE));
    const result = runNetwork(network, input);
    const errors = result.chances.map((chance, index) => chance - Number(index === kind));
    for (const [unit, row] of hidden.entries()) {
      const error = errors.reduce((sum, value, index) => sum + value * (output[index]?.[unit + 1] as number), 0);
      descend(row, input, (result.hidden[unit] as number) > 0 ? error : 0, step);
    }
    for (const [index, row] of output.entries()) descend(row, result.hidden, errors[index] as number, step);
  }
  const thousandths = (row: Float64Array) => Array.from(row, (value) => Math.round(value * 1000) / 1000);
  return { means, deviations, hidden: hidden.map(thousandths), output: output.map(thousandths) };
}
