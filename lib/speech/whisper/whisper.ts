import { loudnessOf } from "@/lib/audio/voice";
import { Allowance } from "@/lib/inference/allowance";
import { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import type { Pool } from "@/lib/inference/cpu/pool";
import type { Backend } from "@/lib/inference/operators";
import type { Word } from "@/lib/transcript/word";
import { alignWords } from "../align";
import { rounded } from "../edges";
import { lengthOf, type Passage } from "../passage";
import { splitWords } from "../split-words";
import { attentionShares } from "./attention-shares";
import { Decoder, decoderTensors, type Memory, type Token } from "./decoder";
import { Encoder } from "./encoder";
import { checkHesitations } from "./hesitations";
import { type Listened, listen, NO_SPEECH } from "./listen";
import { logMelTensors } from "./log-mel";
import type { WhisperModel } from "./model";
import type { Tuning } from "./tuning";
import { Vocabulary } from "./vocabulary";
import { NOTHING_WRITTEN, type Written, write } from "./write";

export interface Encoded extends Listened {
  passage: Passage;
  memory: Memory;
  /** Whether any of its audio's frames were merged. */
  merged: boolean;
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
export interface Reading extends Listened, Omit<Written, "attention"> {
  passage: Passage;
  /** The language that it took the speech for. */
  language: string;
  words: Word[];
}

/** More than anyone says in any script, so text that reaches it has run away. */
const MOST_TOKENS_A_SECOND = 15;
/** For the passages that are decoded together. More of them share the reading of the weights. */
const MOST_CACHE_BYTES = 140e6;

/** A loaded model: passages in, timed words out, with no judgement of them. Passages that overlap in time share steps. */
export class Whisper {
  private readonly encoder: Encoder;
  private readonly decoder: Decoder;
  private readonly vocabulary: Vocabulary;
  private readonly allowance = new Allowance(MOST_CACHE_BYTES);

  /** The encoder runs on `gpu` if there is one. The weights are read as they are needed. */
  constructor(
    private readonly model: WhisperModel,
    private readonly tuning: Tuning,
    pool: Pool,
    gpu?: Backend,
  ) {
    const derived = [...logMelTensors(model.shape.num_mel_bins), ...decoderTensors(model)];
    const cpu = new CpuBackend(pool, new Map([...model.tensors, ...derived]));
    this.encoder = new Encoder(model.shape, tuning, cpu, gpu);
    this.decoder = new Decoder(model, cpu);
    this.vocabulary = new Vocabulary(model);
  }

  /** Encodes a passage and listens to it. What `use` is given is valid until it has ended. It must encode no other. */
  withEncoded<Result>(passage: Passage, merge: boolean, use: (encoded: Encoded) => Promise<Result>): Promise<Result> {
    return this.allowance.use(this.decoder.bytesFor(this.encoder.countFrames(passage.samples, merge)), async () => {
      const memory = await this.decoder.remember(await this.encoder.encode(passage.samples, merge));
      try {
        const listened = await listen(this.decoder, this.model, memory, lengthOf(passage));
        const merged = memory.sizes.slice(0, memory.audible).some((size) => size > 1);
        return await use({ ...listened, passage, memory, merged });
      } finally {
        for (const cache of memory.caches) cache.free();
      }
    });
  }

  /** Gives the model words that another wrote, and tells where it listens for each token, as far as it has room. */
  async follow({ memory }: Encoded, words: readonly Word[], language: string): Promise<Float32Array[][]> {
    const prompt = this.vocabulary.prompt(language, "transcribe");
    const spelled = words.map(({ text }) => {
      const [, letters = text, ending = ""] = /^(.+?)([.,!?;:]*)$/su.exec(text) ?? [];
      return { own: this.vocabulary.spell(letters), ending: this.vocabulary.spell(ending, "") };
    });
    const room = this.model.shape.max_target_positions;
    const ids = [...prompt, ...spelled.flatMap(({ own, ending }) => [...own, ...ending])].slice(0, room);
    const tokens = ids.map(
      (id, position): Token => ({
        id,
        position,
        sees: [0, position + 1, room],
        hears: [0, 0, 0],
        asked: position >= prompt.length - 1,
      }),
    );
    const predictions = await this.decoder.withSequence((past) =>
      this.decoder.ask({ tokens, memory, past, among: "text", watched: [] }),
    );
    const rows = attentionShares(
      predictions.map(({ attention }) => attention),
      memory,
      this.tuning.attentionLag,
    );
    return spelled
      .map(({ own, ending }) => rows.splice(0, own.length + ending.length).slice(0, own.length))
      .filter(({ length }) => length > 0);
  }

  async read(
    { passage, memory, whole, spans }: Encoded,
    { language, translate, context, watched }: Prompt,
  ): Promise<Reading> {
    const request = {
      prompt: this.vocabulary.prompt(language, translate ? "translate" : "transcribe", context),
      mostTokens: Math.ceil((lengthOf(passage) + 1) * MOST_TOKENS_A_SECOND),
      watched: [...new Set(watched.flatMap((word) => this.vocabulary.spell(word).slice(0, 1)))],
    };
    const { attention, ...text } =
      whole.noSpeech > NO_SPEECH ? NOTHING_WRITTEN : await write(this.decoder, this.model, memory, request);
    const written = translate ? "en" : language;
    const spelled = splitWords(this.vocabulary.pieces(text.tokens), written);
    const shares = attentionShares(attention, memory, this.tuning.attentionLag);
    const times = alignWords(spelled, shares, passage.sound, loudnessOf(passage.samples));
    const words = times.map(({ start, end }, at): Word => {
      const { fromToken, toToken, ...word } = spelled[at] as (typeof spelled)[number];
      const probabilities = text.probabilities.slice(Math.floor(fromToken), Math.ceil(toToken));
      return {
        ...word,
        start: rounded(passage.start + start),
        end: Math.min(passage.end, rounded(passage.start + end)),
        confidence: rounded(Math.exp(meanLog(probabilities))),
        language: written,
        // A translation's words are not the ones spoken.
        measured: written === language,
      };
    });
    return { ...text, whole, spans, passage, language, words: checkHesitations(words, passage) };
  }
}

export function meanLog(probabilities: number[]): number {
  return probabilities.reduce((sum, probability) => sum + Math.log(probability), 0) / (probabilities.length || 1);
}
