import { SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import { toWaveFile } from "@/lib/audio/wave";
import { refineEdges } from "@/lib/speech/edges";
import { finish } from "@/lib/speech/finish";
import { findLanguage } from "@/lib/speech/languages";
import { passageOf, rangeOf } from "@/lib/speech/passage";
import type { RecognizeOptions, Recognizer, WindowResult } from "@/lib/speech/recognizer";
import { findMisheard, takeTerms } from "@/lib/speech/terms";
import { measureEnvelope, toDecibels } from "@/lib/transcript/envelope";
import { type Reply, toWords } from "./reply";
import { post, type Server, ServerError } from "./request";

export const SERVER_KEY_PURPOSE = "transcription-server";

const AT_ONCE = 4;
/** Whisper reads 224 tokens of a prompt, and a name takes one for every two or three bytes. Groq refuses over 896. */
const MOST_PROMPT_BYTES = 440;
/** In seconds: how far off a server's word times may be. */
const VAGUENESS = 0.08;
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

  private async recognizeWindow(window: SpeechWindow, options: RecognizeOptions, signal: AbortSignal) {
    const range = rangeOf(window);
    // Servers invent a few words for these.
    if (isSteady(window.samples)) return { ...range, words: [] };

    const passage = passageOf(window, 0);
    const file = toWaveFile(passage.samples);
    const terms = fitting(options.terms);
    let asked = { ...options, terms };
    let reply = await this.send(file, asked, signal);
    // whisper.cpp writes English unless told the language, and "auto" is an error to the others.
    const heard = findLanguage(reply.detected_language ?? "");
    if (!options.language && heard && heard !== findLanguage(reply.language ?? "")) {
      asked = { ...asked, language: heard };
      reply = await this.send(file, asked, signal);
    }
    const language =
      (options.translate ? "en" : (options.language ?? findLanguage(reply.language ?? ""))) ?? UNDETERMINED;
    let words = toWords(reply, range, language);

    const misheard = fitting(findMisheard(words, options.terms.slice(terms.length)));
    if (misheard.length > 0) {
      const prompted = await this.send(file, { ...asked, terms: misheard }, signal);
      words = takeTerms(words, toWords(prompted, range, language), misheard);
    }
    if (words.every(({ measured }) => measured)) {
      const times = refineEdges(
        words.map((word) => [word]),
        passage,
        VAGUENESS,
      );
      words = words.map((word, at) => ({ ...word, ...times[at] }));
    }
    return finish({ words, missed: [] }, passage, range);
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

/** The first terms, as many as a prompt has room for. */
function fitting(terms: readonly string[]): string[] {
  let bytes = 0;
  return terms.filter((term) => {
    bytes += new TextEncoder().encode(`${term}, `).length;
    return bytes <= MOST_PROMPT_BYTES;
  });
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
