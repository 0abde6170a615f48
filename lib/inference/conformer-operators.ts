import type { Activation, Operators, Tensor } from "./operators";

export interface Convolution {
  /** How many groups of channels lie side by side in a row, as a spectrogram's frequencies do. */
  bands: number;
  /** Over rows and bands alike. */
  stride: number;
  activation?: Activation;
}

/** Relative attention takes this many rows fewer than half of its distances. */
export const DISTANCE_MARGIN = 32;

/** What a conformer needs besides. Every back end has these. */
export interface ConformerOperators extends Operators {
  /**
   * Convolves each channel by itself, with zeros past the edges. The layer's floats are [row taps, band taps, channels],
   * and it has a bias. If `x` has one channel, every channel of the result is made from that one.
   */
  convolveChannels(x: Tensor, name: string, shape: Convolution): Tensor;
  /** The same numbers, in rows of another width. */
  reshape(x: Tensor, width: number): Tensor;
  /** The first half of each row times the sigmoid of the second. */
  gate(x: Tensor): Tensor;
  /**
   * Self-attention in which a score also has the query times a column of the layer `distances`, plus that column's bias.
   * Its matrix is [heads, head size, span]. Column `span / 2 + d` is for a key that lies `d` rows after its query.
   */
  attendRelative(q: Tensor, k: Tensor, v: Tensor, distances: string): Tensor;
}
