import type { Decoder, Memory, Prediction, Token } from "./decoder";
import type { WhisperModel } from "./model";

/** Writing stops when the last three tokens have occurred more often than this: it is looping. */
const MOST_REPEATS = 8;

export interface WriteRequest {
  prompt: number[];
  mostTokens: number;
  /** Tokens whose `chance` is reported. */
  watched: number[];
}

export interface Written {
  /** Without the end token. */
  tokens: number[];
  /** For each token, and then for the end token if there is one. */
  probabilities: number[];
  /** The highest probability that the watched tokens had at any step. */
  chance: number;
  /** Like `probabilities`: where the alignment heads looked, as an array over the memory's frames. */
  attention: Float32Array[];
  /** False when it looped or ran out of room. */
  ended: boolean;
}

export const NOTHING_WRITTEN: Written = { tokens: [], probabilities: [], chance: 0, attention: [], ended: true };

/** Greedy decoding. */
export function write(
  decoder: Decoder,
  { shape, generation }: WhisperModel,
  memory: Memory,
  { prompt, mostTokens, watched }: WriteRequest,
): Promise<Written> {
  const room = shape.max_target_positions;
  const tokenAt = (id: number, position: number): Token => ({
    id,
    position,
    sees: [0, position + 1, room],
    hears: [0, 0, 0],
    asked: position >= prompt.length - 1,
  });

  return decoder.withSequence(async (past) => {
    const written: Written = { tokens: [], probabilities: [], chance: 0, attention: [], ended: false };
    const trigrams = new Map<string, number>();
    let tokens = prompt.map(tokenAt);
    while (written.tokens.length < Math.min(mostTokens, room - prompt.length)) {
      const [prediction] = await decoder.ask({ tokens, memory, past, among: "text", watched });
      const { token, probability, chances, attention } = prediction as Prediction;
      written.probabilities.push(probability);
      written.attention.push(attention);
      written.chance = Math.max(
        written.chance,
        chances.reduce((sum, chance) => sum + chance, 0),
      );
      if (token === generation.eos_token_id) return { ...written, ended: true };

      tokens = [tokenAt(token, prompt.length + written.tokens.length)];
      written.tokens.push(token);
      const trigram = written.tokens.slice(-3).join();
      trigrams.set(trigram, (trigrams.get(trigram) ?? 0) + 1);
      if ((trigrams.get(trigram) as number) > MOST_REPEATS) break;
    }
    return written;
  });
}
