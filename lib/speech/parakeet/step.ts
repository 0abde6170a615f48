import type { Rows } from "@/lib/inference/operators";
import { type Decoder, indexOfLargest, type Prediction, type TextState } from "./decoder";
import type { ParakeetConfig } from "./model";

export interface Decoding {
  config: ParakeetConfig;
  decoder: Decoder;
  frames: Rows<Float32Array>;
  /** Added to the scores of tokens. */
  bias: ReadonlyMap<number, number>;
}

/** A token, or the blank, as it was chosen at a frame. */
export interface Choice {
  token: number;
  frame: number;
  duration: number;
  /** Its log-probability. */
  score: number;
}

/** A place in the sound with the text before it. What follows is computed once, however many searches pass through. */
export class Step {
  private prediction?: Promise<Prediction>;
  private readonly following = new Map<number, Step>();

  constructor(
    private readonly decoding: Decoding,
    private readonly text: () => Promise<TextState>,
    readonly frame = 0,
    /** How many tokens were written at this frame already. */
    private readonly written = 0,
  ) {}

  get isPastEnd(): boolean {
    const { data, width } = this.decoding.frames;
    return this.frame * width >= data.length;
  }

  async scores(): Promise<Float32Array> {
    return (await this.predict()).scores;
  }

  /** Takes `token`, or else the likeliest. */
  async take(token?: number): Promise<{ choice: Choice; next: Step }> {
    const { config, decoder } = this.decoding;
    const { scores, duration: wanted } = await this.predict();
    token ??= indexOfLargest(scores);
    const isBlank = token === config.blank_token_id;
    const duration = Math.max(wanted, isBlank || this.written + 1 >= config.max_symbols_per_step ? 1 : 0);
    let next = this.following.get(token);
    if (!next) {
      const text = isBlank ? this.text : readLater(decoder, await this.text(), token);
      next = new Step(this.decoding, text, this.frame + duration, duration ? 0 : this.written + 1);
      this.following.set(token, next);
    }
    return { choice: { token, frame: this.frame, duration, score: scores[token] as number }, next };
  }

  private predict(): Promise<Prediction> {
    const { decoder, frames, bias } = this.decoding;
    this.prediction ??= this.text().then(async (text) => {
      const { data, width } = frames;
      const prediction = await decoder.predict(text, data.subarray(this.frame * width, (this.frame + 1) * width));
      for (const [token, value] of bias) prediction.scores[token] = (prediction.scores[token] as number) + value;
      return prediction;
    });
    return this.prediction;
  }
}

export function readLater(decoder: Decoder, before?: TextState, token?: number): () => Promise<TextState> {
  let state: Promise<TextState> | undefined;
  return () => {
    state ??= decoder.read(before, token);
    return state;
  };
}
