import pLimit from "p-limit";
import type { SpeechWindow } from "@/lib/audio/speech-window";
import { discard } from "@/lib/inference/discard";
import { FALLBACK, MODELS, type ModelChoice, type WhisperId } from "@/lib/models/catalogue";
import type { TimeRange } from "@/lib/transcript/time-range";
import { finish, type Text } from "./finish";
import { withNeededMargins } from "./gaps";
import type { Models } from "./models";
import { transcribeWithParakeet } from "./parakeet/transcription";
import { type Passage, partOf, passageOf, rangeOf, secondsOfSound } from "./passage";
import type { RecognizeOptions } from "./recognizer";
import { LEAST_FOR_A_LANGUAGE, likeliestOf, type Stretch } from "./whisper/listener";
import { Transcription } from "./whisper/transcription";
import type { Answer, WindowHistory } from "./window-order";

/** In seconds: with less sound than this there is nothing to hear. */
const LEAST_SOUND = 0.05;
/** From this probability of a language that it lacks, Parakeet is not even tried. */
const SURELY_FOREIGN = 0.97;
/** Mean log-probabilities of Parakeet's tokens. It is this sure only of a language that it knows. */
const FLUENT = -0.12;
/** Where the listener hears nobody, Parakeet's text must be this sure. */
const PLAUSIBLE = -0.35;

const OWN_LANGUAGES = MODELS.parakeet.languages;

function sharesOf(odds: Stretch["odds"]): { own: number; foreign: number } {
  const shares = { own: 0, foreign: 0 };
  for (const [language, value] of odds) shares[OWN_LANGUAGES.includes(language) ? "own" : "foreign"] += value;
  return shares;
}

/** Gives each window, or each language in it, to the model that can write it. */
export class Transcriber {
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly choice: ModelChoice,
    private readonly models: Models,
  ) {}

  /** Loads the model that is sure to be needed. */
  async load(): Promise<void> {
    const { choice, models } = this;
    await (choice === "auto" ? models.listener() : choice === "parakeet" ? models.parakeet() : models.whisper(choice));
  }

  /** The language most spoken in some samples of a recording, if anyone speaks. */
  async findLanguage(windows: SpeechWindow[]): Promise<string | undefined> {
    const listener = await this.models.listener();
    const seconds = new Map<string, number>();
    for (const window of windows.map((window) => passageOf(window, 0))) {
      if (secondsOfSound(window) < LEAST_SOUND) continue;
      await listener.listen(window, async ({ passage, odds }) => {
        const sound = secondsOfSound(passage);
        for (const [language, value] of odds) seconds.set(language, (seconds.get(language) ?? 0) + value * sound);
      });
    }
    const { own, foreign } = sharesOf(seconds);
    if (own + foreign < LEAST_SOUND) return undefined;
    return likeliestOf(
      seconds,
      [...seconds.keys()].filter((code) => OWN_LANGUAGES.includes(code) === own >= foreign),
    );
  }

  async transcribe(window: SpeechWindow, options: RecognizeOptions, history: WindowHistory): Promise<Answer> {
    const { choice } = this;
    const own = rangeOf(window);
    const isWhisper = choice !== "auto" && choice !== "parakeet";
    const passage = isWhisper ? passageOf(window, 0) : withNeededMargins(passageOf(window), own);
    if (secondsOfSound(partOf(passage, own)) < LEAST_SOUND) return { ...own, words: [] };

    const texts = isWhisper
      ? [await this.withWhisper(choice, passage, options, history)]
      : await Promise.all(await this.inTurn(() => this.route(passage, own, options, history)));
    const text = { words: texts.flatMap(({ words }) => words), missed: texts.flatMap(({ missed }) => missed) };
    const result = finish(text, passage, own);
    discard(passage.samples);
    return { ...result, language: texts.findLast(({ language }) => language)?.language };
  }

  private async withWhisper(id: WhisperId, passage: Passage, options: RecognizeOptions, history: WindowHistory) {
    return new Transcription(await this.models.whisper(id), options, history).transcribe(passage);
  }

  /** Whisper's parts are left under way, so that they are decoded together with those of other windows. */
  private async route(passage: Passage, own: TimeRange, options: RecognizeOptions, history: WindowHistory) {
    const { models } = this;
    const [listener, hasParakeet, hasWhisper] = await Promise.all([
      models.listener(),
      this.choice === "parakeet" || models.store.has("parakeet"),
      this.choice === "auto" && models.store.has(FALLBACK),
    ]);
    const heard = partOf(passage, own);
    const write = async (stretch: Stretch): Promise<{ text: Spoken | Promise<Spoken> }> => {
      const { start, end } = stretch.passage;
      const withMargins = partOf(passage, {
        start: start > heard.start ? start : passage.start,
        end: end < heard.end - 0.01 ? end : Number.POSITIVE_INFINITY,
      });
      const text = hasParakeet && (await this.tryParakeet(stretch, withMargins, options, history));
      if (text) return { text };
      const lacking = [...stretch.odds.keys()].filter((code) => !hasParakeet || !OWN_LANGUAGES.includes(code));
      const language = likeliestOf(stretch.odds, lacking);
      if (!hasWhisper) {
        const { own, foreign } = sharesOf(stretch.odds);
        return { text: { words: [], missed: own + foreign > 0.5 ? [{ start, end, language }] : [] } };
      }
      const expected = (stretch.odds.get(language) ?? 0) > 0.9 ? language : history.language;
      const later = this.withWhisper(FALLBACK, stretch.passage, options, { ...history, language: expected });
      // Its failure is thrown when the window is answered.
      later.catch(() => {});
      return { text: later };
    };
    return (await listener.listen(heard, write, options.language ? 0 : undefined)).map(({ text }) => text);
  }

  /** Undefined when the stretch is in a language that Parakeet lacks. */
  private async tryParakeet(stretch: Stretch, withMargins: Passage, options: RecognizeOptions, history: WindowHistory) {
    const write = async (language: string) =>
      transcribeWithParakeet(await this.models.parakeet(), withMargins, stretch, language, options);
    if (options.language) return OWN_LANGUAGES.includes(options.language) ? write(options.language) : undefined;
    const { own, foreign } = sharesOf(stretch.odds);
    if (foreign > SURELY_FOREIGN) return undefined;
    const isClear = own > 0.7 && secondsOfSound(stretch.passage) >= LEAST_FOR_A_LANGUAGE;
    const expected = history.language && OWN_LANGUAGES.includes(history.language) ? history.language : undefined;
    const language = (!isClear && expected) || likeliestOf(stretch.odds, OWN_LANGUAGES);
    const text = await write(language);
    if (own > 0.5 || text.score > FLUENT) return text;
    if (foreign > 0.5) return undefined;
    return text.score > PLAUSIBLE ? { ...text, missed: [] } : { words: [], missed: [] };
  }
}

type Spoken = Text & Pick<Answer, "language">;
