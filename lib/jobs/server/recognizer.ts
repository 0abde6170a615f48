import { SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import { toWaveFile } from "@/lib/audio/wave";
import { findLanguage } from "@/lib/speech/languages";
import type { RecognizeOptions, Recognizer, WindowResult } from "@/lib/speech/recognizer";
import { measureEnvelope, toDecibels } from "@/lib/transcript/envelope";
import { type Reply, toWords } from "./reply";
import { post, type Server, ServerError } from "./request";

export const SERVER_KEY_PURPOSE = "transcription-server";

const AT_ONCE = 4;
/** Speech rises further than this over the dips between its syllables, in decibels. Silence, hum and hiss do not. */
const STEADY_SWING = 6;
const SILENCE = -75;
/** BCP 47's code for a language that is not known. */
const UNDETERMINED = "und";

/** What to ask for, from the most to the least. A server that refuses one is asked for the next. */
const DETAILS: [string, string][][] = [
  [
    ["response_format", "verbose_json"],
    ["timestamp_granularities[]", "word"],
    ["timestamp_granularities[]", "segment"],
  ],
  [["response_format", "verbose_json"]],
  [["response_format", "json"]],
];
const REFUSED_DETAIL = /response.format|verbose.json|timestamp|granularit/i;

/** Sends windows to an OpenAI-compatible server, several at a time. */
export class ServerRecognizer implements Recognizer {
  private detail = 0;

  constructor(
    private readonly server: Server,
    private readonly retries?: number,
  ) {}

  async *recognize(windows: AsyncIterable<SpeechWindow>, options: RecognizeOptions, signal: AbortSignal) {
    const sent: Promise<WindowResult>[] = [];
    for await (const window of windows) {
      const result = this.recognizeWindow(window, options, signal);
      // Its failure is thrown below, when its turn comes.
      result.catch(() => {});
      if (sent.push(result) === AT_ONCE) yield* sent.splice(0, 1);
    }
    yield* sent;
  }

  /** Resolves once the server has transcribed a second of silence. */
  async check(signal: AbortSignal): Promise<void> {
    await this.send(toWaveFile(new Float32Array(SAMPLE_RATE)), { translate: false, terms: [] }, signal);
  }

  private async recognizeWindow({ start, samples }: SpeechWindow, options: RecognizeOptions, signal: AbortSignal) {
    const range = { start, end: start + samples.length / SAMPLE_RATE };
    // Servers invent a few words for these.
    if (isSteady(samples)) return { ...range, words: [] };

    const file = toWaveFile(samples);
    let reply = await this.send(file, options, signal);
    // whisper.cpp writes English unless told the language, and "auto" is an error to the others.
    const heard = findLanguage(reply.detected_language ?? "");
    if (!options.language && heard && heard !== findLanguage(reply.language ?? "")) {
      reply = await this.send(file, { ...options, language: heard }, signal);
    }
    const language = options.translate ? "en" : (options.language ?? findLanguage(reply.language ?? ""));
    return { ...range, words: toWords(reply, range, language ?? UNDETERMINED) };
  }

  private async send(file: File, options: RecognizeOptions, signal: AbortSignal): Promise<Reply> {
    const { language, terms, translate } = options;
    const ask = (path: string, fields: [string, string][]) => {
      const form = new FormData();
      form.set("model", this.server.model);
      if (terms.length > 0) form.set("prompt", `${terms.join(", ")}.`);
      for (const [name, value] of fields) form.append(name, value);
      form.set("file", file);
      return post(this.server, path, form, signal, this.retries);
    };
    const transcribe = async (...extra: [string, string][]): Promise<Reply> => {
      const { detail } = this;
      const spoken: [string, string][] = language ? [["language", language]] : [];
      return ask("/audio/transcriptions", [...(DETAILS[detail] ?? []), ...spoken, ...extra]).catch((error) => {
        const refused = error instanceof ServerError && !error.mayPass && REFUSED_DETAIL.test(error.message);
        if (!refused || detail === DETAILS.length - 1) throw error;
        this.detail = Math.max(this.detail, detail + 1);
        return transcribe(...extra);
      });
    };
    if (!translate) return transcribe();

    return ask("/audio/translations", [["response_format", "verbose_json"]]).catch(async (error) => {
      if (error.status !== 404) throw error;
      // whisper.cpp has one address, and a field instead.
      const reply = await transcribe(["translate", "true"]);
      if (reply.task === "translate") return reply;
      throw new ServerError("The server cannot translate. Name a model on this computer, such as whisper-small.", 404);
    });
  }
}

function isSteady(samples: Float32Array): boolean {
  // The last frame may be only partly filled.
  const levels = measureEnvelope(samples, SAMPLE_RATE).slice(0, -1).sort();
  const [quiet, loudest] = [levels[Math.floor(levels.length / 10)] ?? 0, levels.at(-1) ?? 0].map(toDecibels) as [
    number,
    number,
  ];
  return loudest < SILENCE || loudest - quiet < STEADY_SWING;
}
