import { level } from "@/lib/audio/level";
import { SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import { isFiller } from "@/lib/transcript/fillers";
import { alignTokens, attentionMap } from "./align";
import type { Backend } from "./backend";
import { Decoder, type DecoderRow } from "./decoder";
import { Encoder, type Shortcuts } from "./encoder";
import { LANGUAGES } from "./languages";
import type { WhisperModel } from "./model";
import type { RecognizeOptions, WindowResult } from "./recognizer";
import { splitWords } from "./split-words";
import { Vocabulary } from "./vocabulary";

export class Whisper {
  private constructor(
    readonly encoder: Encoder,
    readonly decoder: Decoder,
    readonly vocabulary: Vocabulary,
  ) {}

  static async create(model: WhisperModel, backend: Backend, shortcuts: Shortcuts): Promise<Whisper> {
    return new Whisper(
      await Encoder.create(model, backend, shortcuts),
      await Decoder.create(model, backend),
      new Vocabulary(model),
    );
  }

  async transcribe(windows: SpeechWindow[], options: RecognizeOptions): Promise<WindowResult[]> {
    const rows: DecoderRow[] = [];
    for (const { samples } of windows) rows.push({ frames: await this.encoder.encode(level(samples)), spans: [] });
    let language = options.language;
    if (!language) {
      const probes = await this.decoder.decode(rows, this.vocabulary.prompt("en", "transcribe"), 1);
      const odds = probes.reduce((a, b) => (b.noSpeech < a.noSpeech ? b : a)).languages[0] as Float32Array;
      language = LANGUAGES[odds.indexOf(Math.max(...odds))] as string;
    }
    const prompt = this.vocabulary.prompt(
      language,
      options.translate ? "translate" : "transcribe",
      options.terms.join(", "),
    );
    const decoded = await this.decoder.decode(rows, prompt, 224);
    const written = options.translate ? "en" : language;
    return decoded.map((row, index) => {
      const { start, samples } = windows[index] as SpeechWindow;
      const end = start + samples.length / SAMPLE_RATE;
      const ranges = alignTokens(attentionMap(row, (rows[index] as (typeof rows)[0]).frames));
      const words = splitWords(this.vocabulary.pieces(row.tokens), written).map(({ fromToken, toToken, ...word }) => ({
        ...word,
        start: Math.min(end, start + (ranges[Math.floor(fromToken)]?.start ?? 0)),
        end: Math.min(end, start + (ranges[Math.ceil(toToken) - 1]?.end ?? 0)),
        confidence: Math.min(...row.probabilities.slice(Math.floor(fromToken), Math.ceil(toToken))),
        language: written,
        measured: !options.translate,
        ...(isFiller(word.text, written) && { filler: true as const }),
      }));
      return { start, end, words };
    });
  }
}
