import { loudnessOf } from "@/lib/audio/voice";
import type { Word } from "@/lib/transcript/word";
import { alignWords, attentionShares } from "./align";
import type { Backend } from "./backend";
import { type Decoded, Decoder } from "./decoder";
import { Encoder } from "./encoder";
import { checkHesitations } from "./hesitations";
import type { Frames } from "./merge-frames";
import type { WhisperModel } from "./model";
import { lengthOf, type Passage } from "./passage";
import { splitWords } from "./split-words";
import type { Tuning } from "./tuning";
import { Vocabulary } from "./vocabulary";

export interface Encoded {
  passage: Passage;
  frames: Frames;
}

export interface Prompt {
  language: string;
  translate: boolean;
  /** Given to the model as the text before the passage. */
  context: string;
  /** Words whose `chance` is reported, by their first token. */
  watched: readonly string[];
}

/** One try at a passage in one language. */
export interface Reading extends Encoded, Omit<Decoded, "attention"> {
  /** The language that it took the speech for. */
  language: string;
  words: Word[];
}

/** A passage's language is also asked for in this many equal parts. */
const SPANS = 6;
/** More than anyone says in any script, so text that reaches it has run away. */
const MOST_TOKENS_A_SECOND = 15;

/** A loaded model: passages in, timed words out, with no judgement of them. */
export class Whisper {
  private constructor(
    private readonly encoder: Encoder,
    private readonly decoder: Decoder,
    private readonly vocabulary: Vocabulary,
    private readonly tuning: Tuning,
  ) {}

  static async create(stored: WhisperModel, backend: Backend, tuning: Tuning): Promise<Whisper> {
    const model = (await backend.prepare?.(stored)) ?? stored;
    const encoder = await Encoder.create(model, backend, tuning);
    return new Whisper(encoder, await Decoder.create(model, backend), new Vocabulary(model), tuning);
  }

  async encode(passage: Passage, careful = false): Promise<Encoded> {
    return { passage, frames: await this.encoder.encode(passage.samples, careful) };
  }

  /** Language and presence of speech alone. */
  listen(batch: Encoded[]): Promise<Decoded[]> {
    return this.decode(batch, this.vocabulary.prompt("en", "transcribe").slice(0, 1), 1);
  }

  async read(batch: Encoded[], { language, translate, context, watched }: Prompt): Promise<Reading[]> {
    if (batch.length === 0) return [];
    const prompt = this.vocabulary.prompt(language, translate ? "translate" : "transcribe", context);
    const longest = Math.max(...batch.map(({ passage }) => lengthOf(passage)));
    const starts = new Set(watched.flatMap((word) => this.vocabulary.spell(word).slice(0, 1)));
    const rows = await this.decode(batch, prompt, Math.ceil((longest + 1) * MOST_TOKENS_A_SECOND), [...starts]);
    const written = translate ? "en" : language;
    return rows.map(({ attention, ...decoded }, index) => {
      const { passage, frames } = batch[index] as Encoded;
      const spelled = splitWords(this.vocabulary.pieces(decoded.tokens), written);
      const shares = attentionShares(attention, frames, this.tuning.attentionLag);
      const times = alignWords(spelled, shares, passage.sound, loudnessOf(passage.samples));
      const words = times.map(({ start, end }, at): Word => {
        const { text, spaceBefore, fromToken, toToken } = spelled[at] as (typeof spelled)[number];
        const probabilities = decoded.probabilities.slice(Math.floor(fromToken), Math.ceil(toToken));
        return {
          text,
          spaceBefore,
          start: rounded(passage.start + start),
          end: Math.min(passage.end, rounded(passage.start + end)),
          confidence: rounded(Math.exp(meanLog(probabilities))),
          language: written,
          // A translation's words are not the ones spoken.
          measured: written === language,
        };
      });
      return { ...decoded, passage, frames, language, words: checkHesitations(words, passage) };
    });
  }

  private decode(batch: Encoded[], prompt: number[], mostTokens: number, watched?: number[]): Promise<Decoded[]> {
    const rows = batch.map(({ passage, frames }) => {
      const step = lengthOf(passage) / SPANS;
      return { frames, spans: Array.from({ length: SPANS }, (_, at) => ({ start: at * step, end: (at + 1) * step })) };
    });
    return this.decoder.decode(rows, prompt, mostTokens, watched);
  }
}

export function meanLog(probabilities: number[]): number {
  return probabilities.reduce((sum, probability) => sum + Math.log(probability), 0) / (probabilities.length || 1);
}

const rounded = (value: number) => Math.round(value * 1000) / 1000;
