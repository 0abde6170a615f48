import { level } from "@/lib/audio/level";
import { SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import { soundOf } from "@/lib/audio/voice";
import type { Word } from "@/lib/transcript/word";
import { HESITATIONS, hasHesitation, LEAST_CUE } from "./hesitations";
import {
  findLanguageChange,
  findUnwritten,
  hearsSpeechIn,
  isConvincing,
  isDoubtful,
  isInvented,
  likeliest,
  oddsOf,
  scoreOf,
} from "./judge";
import { halves, lengthOf, type Passage, secondsOfSound, splitAtPause } from "./passage";
import type { RecognizeOptions, WindowResult } from "./recognizer";
import { beforeLoop, fillGap } from "./repeats";
import { type Encoded, meanLog, type Reading, type Whisper } from "./whisper";

/** How many times over a passage may be split or searched for missing speech. */
const MOST_ROUNDS = 3;
/** In seconds: a shorter passage is not split. */
const SHORTEST_SPLIT = 4;
/** In seconds: with less sound than this there is nothing to hear. */
const LEAST_SOUND = 0.05;
/** In seconds: less speech than this is a name or a loan word, and no change of language. */
const LEAST_FOR_A_LANGUAGE = 1.5;
/** More words than this in one gap are a skipped sentence. */
const FEW_WORDS = 3;

const showsLanguage = (passage: Passage) => secondsOfSound(passage) >= LEAST_FOR_A_LANGUAGE;

/** What the windows so far lead one to expect of the next. */
export interface Habits {
  /** The language last spoken. */
  language?: string;
  /** Most of the last windows had hesitations, so the next are read for them at once. */
  hesitant?: boolean;
}

/** One job's way through its windows: which language to write, which text to trust, and what to hear again. */
export class Transcription {
  constructor(
    private readonly whisper: Whisper,
    private readonly options: RecognizeOptions,
    readonly habits: Habits = { language: options.language },
  ) {}

  async transcribe(windows: SpeechWindow[]): Promise<WindowResult[]> {
    const passages = windows.map(({ start, samples }): Passage => {
      const end = start + samples.length / SAMPLE_RATE;
      return { start, end, samples: level(samples), sound: soundOf(samples) };
    });
    const batch: Encoded[] = [];
    for (const passage of passages) {
      if (secondsOfSound(passage) >= LEAST_SOUND) batch.push(await this.whisper.encode(passage));
    }
    const words = new Map<Passage, Word[]>();
    const language = this.habits.language ?? (await this.detectLanguage(batch));
    for (const reading of await this.read(batch, language)) {
      words.set(reading.passage, await this.settle(await this.inItsLanguage(reading), 0));
    }
    const results = passages.map((passage) => ({
      start: passage.start,
      end: passage.end,
      words: words.get(passage) ?? [],
    }));
    this.habits.hesitant = results.filter(hasHesitation).length > results.length / 2;
    return results;
  }

  /** The language of the surest part of the batch, which is speech even when most of it is music. */
  private async detectLanguage(batch: Encoded[]): Promise<string> {
    if (batch.length === 0) return "en";
    const guesses = (await this.whisper.listen(batch)).map(({ whole }) => likeliest(whole));
    const best = guesses.reduce((a, b) => (b.certainty > a.certainty ? b : a));
    return best.language;
  }

  /** A `careful` reading always starts without the hesitant text, in case that led the model astray. */
  private async read(batch: Encoded[], language: string, careful = false): Promise<Reading[]> {
    const { terms, translate } = this.options;
    const { text, cues } = (!translate && HESITATIONS[language]) || {};
    const readAfter = (rows: Encoded[], hesitant?: string) => {
      const context = [terms.length > 0 && `${terms.join(", ")}.`, hesitant].filter(Boolean).join(" ");
      return this.whisper.read(rows, { language, translate, context, watched: cues ?? [] });
    };
    if (!careful && (this.habits.hesitant || !cues)) return readAfter(batch, text);

    const plain = await readAfter(batch);
    const cued = plain.filter((reading) => reading.chance > LEAST_CUE && !isInvented(reading));
    const hesitant = await readAfter(cued, text);
    return plain.map((reading) => {
      const other = hesitant[cued.indexOf(reading)];
      if (!other || !hasHesitation(other)) return reading;
      // A loop on a stutter is kept the first time, because its halves are then heard again.
      const usable = other.ended ? other.words.length + FEW_WORDS > reading.words.length : !careful;
      return usable ? other : reading;
    });
  }

  /** Changes language only when the model both hears another one and writes it with more confidence. */
  private async inItsLanguage(reading: Reading): Promise<Reading> {
    const { language, certainty } = likeliest(reading.whole);
    const heardAnother = certainty > 0.5 && oddsOf(reading.whole, reading.language) < certainty / 4;
    if (this.options.language || !heardAnother || !showsLanguage(reading.passage)) return reading;
    const [other = reading] = await this.read([reading], language);
    // Told the wrong language, Whisper translates, often fluently; so where the ear is sure, the ear decides.
    const margin = certainty > 0.9 ? 0.5 : 0;
    return scoreOf(other) + margin > scoreOf(reading) && !isInvented(other) ? other : reading;
  }

  /** A second try leaves out the shortcuts, in case those led the model astray. */
  private async again(passages: Passage[], language: string): Promise<Reading[]> {
    const batch: Encoded[] = [];
    for (const passage of passages) batch.push(await this.whisper.encode(passage, true));
    const readings: Reading[] = [];
    for (const reading of await this.read(batch, language, true)) readings.push(await this.inItsLanguage(reading));
    return readings;
  }

  /** The words of a reading, after whatever second tries it needs. */
  private async settle(reading: Reading, round: number): Promise<Word[]> {
    const { passage, language } = reading;
    const canSplit = round < MOST_ROUNDS && lengthOf(passage) >= SHORTEST_SPLIT;
    const change = canSplit && !this.options.language && findLanguageChange(reading);
    if (change) {
      const parts = await this.again(splitAtPause(passage, change), language);
      if (parts.some((part) => part.language !== language)) return this.settleAll(parts, round);
    }

    const invented = isInvented(reading);
    const words = invented ? [] : reading.ended ? reading.words : beforeLoop(reading.words);
    if (words.length > 0 && (!this.habits.language || showsLanguage(passage))) this.habits.language = language;
    if (round >= MOST_ROUNDS) return words;

    // A translation is not aligned well enough to show what it left out.
    const gaps = words.some(({ measured }) => !measured) ? [] : findUnwritten(reading, words);
    const plainlySkipped = canSplit && gaps.some((gap) => hearsSpeechIn(reading, gap));
    const found = plainlySkipped ? [] : (await this.again(gaps, language)).filter(isConvincing);
    // Around a skipped sentence, the words that were written are misplaced too, so all of it is heard again.
    const skipped = plainlySkipped || (words.length > 0 && found.some((part) => part.words.length > FEW_WORDS));
    const looped = !invented && !reading.ended;
    // Doubt alone earns one more try: on hard speech it never goes away.
    if (canSplit && (skipped || looped || (round === 0 && words.length > 0 && isDoubtful(reading)))) {
      const parts = await this.again(halves(passage), language);
      const surer = meanLog(parts.flatMap(({ probabilities }) => probabilities)) > scoreOf(reading);
      if (skipped || looped || (surer && parts.every(({ ended }) => ended))) return this.settleAll(parts, round);
    }
    let filled = words;
    for (const part of found) filled = fillGap(filled, await this.settle(part, round + 1));
    return filled;
  }

  private async settleAll(parts: Reading[], round: number): Promise<Word[]> {
    const words: Word[] = [];
    for (const part of parts) words.push(...(await this.settle(part, round + 1)));
    return words;
  }
}
