export interface FrameSizes {
  /** How many of the window's frames each one stands for, in order. */
  sizes: number[];
  /** How many of them, from the first, are audio. The rest is padding. */
  audible: number;
}

/** Encoder states in which one frame may stand for several neighbouring frames of the window. */
export interface Frames extends FrameSizes {
  /** [frames, width] */
  states: Float32Array;
}

/** Added to attention's scores, it gives a merged frame the attention that its parts would have had. */
export const sizeBias = ({ sizes }: FrameSizes) => Float32Array.from(sizes, Math.log);

/**
 * Averages the most alike neighbours until `target` audible frames are left. Pauses and long vowels go first. The cost
 * of a merge is Ward's, the variance that it adds, so that no frame swallows a long changing stretch. The
 * states are overwritten.
 */
export function mergeFrames(frames: Frames, target: number): Frames {
  const { audible, states } = frames;
  if (audible <= target) return frames;
  const width = frames.states.length / frames.sizes.length;
  const sizes = [...frames.sizes];
  const next = Int32Array.from(sizes, (_, index) => index + 1);
  const previous = Int32Array.from(sizes, (_, index) => index - 1);

  const costOf = (left: number) => {
    const right = next[left] as number;
    if (right >= audible) return Number.POSITIVE_INFINITY;
    let distance = 0;
    for (let a = left * width, b = right * width, end = a + width; a < end; a++, b++) {
      const difference = (states[a] as number) - (states[b] as number);
      distance += difference * difference;
    }
    const [m, n] = [sizes[left] as number, sizes[right] as number];
    return (distance * m * n) / (m + n);
  };

  const costs = Float64Array.from({ length: audible }, (_, index) => costOf(index));
  for (let count = audible; count > target; count--) {
    let left = 0;
    for (let index = 1; index < audible; index++) if ((costs[index] as number) < (costs[left] as number)) left = index;
    const right = next[left] as number;
    const size = (sizes[left] as number) + (sizes[right] as number);
    const share = (sizes[right] as number) / size;
    for (let a = left * width, b = right * width, end = a + width; a < end; a++, b++) {
      states[a] = (states[a] as number) + share * ((states[b] as number) - (states[a] as number));
    }
    sizes[left] = size;
    sizes[right] = 0;
    next[left] = next[right] as number;
    previous[next[right] as number] = left;
    costs[right] = Number.POSITIVE_INFINITY;
    costs[left] = costOf(left);
    if (left > 0) costs[previous[left] as number] = costOf(previous[left] as number);
  }

  let kept = 0;
  sizes.forEach((size, index) => {
    if (size > 0) states.copyWithin(kept++ * width, index * width, (index + 1) * width);
  });
  return { states: states.subarray(0, kept * width), sizes: sizes.filter((size) => size > 0), audible: target };
}
