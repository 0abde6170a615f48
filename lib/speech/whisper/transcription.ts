import pLimit from "p-limit";
import { hasHesitation } from "@/lib/transcript/fillers";
import type { Word } from "@/lib/transcript/word";
import type { Text } from "../finish";
import { halves, lengthOf, type Passage, secondsOfSound, splitAtPause } from "../passage";
import type { RecognizeOptions } from "../recognizer";
import { beforeLoop, fillGap } from "../repeats";
import { findMisheard, takeTerms } from "../terms";
import { isHesitant, type WindowHistory } from "../window-order";
import { HESITATIONS, LEAST_CUE } from "./hesitations";
import {
  findLanguageChange,
  findMissed,
  findUnwritten,
  hearsSpeechIn,
  isConvincing,
  isDoubtful,
  isInvented,
  likeliest,
  oddsOf,
  scoreOf,
} from "./judge";
import { LEAST_FOR_A_LANGUAGE } from "./listener";
import { type Encoded, meanLog, type Reading, type Whisper } from "./whisper";

/** How many times over a passage may be split or searched for missing speech. */
const MOST_ROUNDS = 3;
/** In seconds: a shorter passage is not split. */
const SHORTEST_SPLIT = 4;
/** More words than this in one gap are a skipped sentence. */
const FEW_WORDS = 3;
/** Merging frames costs errors in every other language that was measured. */
const MERGED_LANGUAGE = "en";

const showsLanguage = (passage: Passage) => secondsOfSound(passage) >= LEAST_FOR_A_LANGUAGE;

/** One window's way to its words: which language to write, which text to trust, and what to hear again. */
export class Transcription {
  /** The language last spoken in this window. */
  private spoken?: string;

  constructor(
    private readonly whisper: Whisper,
    private readonly options: RecognizeOptions,
    private readonly history: WindowHistory,
  ) {}

  async transcribe(passage: Passage): Promise<Text & { language?: string }> {
    const reading = await this.hear(passage, this.history.language);
    const words = await this.settle(reading, 0);
    return { words, missed: findMissed(reading, words), language: this.spoken };
  }

  /** A `careful` hearing leaves out the shortcuts, in case those led the model astray. */
  private async hear(passage: Passage, expected: string | undefined, careful = false): Promise<Reading> {
    const inItsLanguage = async (encoded: Encoded) => {
      const language = expected ?? likeliest(encoded.whole).language;
      const another = this.otherLanguage(encoded, language);
      if (encoded.merged && (another || language !== MERGED_LANGUAGE)) return undefined;
      const reading = await this.read(encoded, language, careful);
      if (!another) return reading;
      // The language changes only when the model both hears another one and writes it with more confidence. Told the
      // wrong language, Whisper translates, often fluently; so where the ear is sure, the ear decides.
      const other = await this.read(encoded, another.language);
      const margin = another.certainty > 0.9 ? 0.5 : 0;
      return scoreOf(other) + margin > scoreOf(reading) && !isInvented(other) ? other : reading;
    };
    // A job that begins in mid-recording expects no language yet, and must hear English as an unbroken one would.
    const likely = expected ?? (passage.start > 0 ? MERGED_LANGUAGE : undefined);
    const merge = !careful && likely === MERGED_LANGUAGE && !this.options.translate;
    const reading = await this.whisper.withEncoded(passage, merge, inItsLanguage);
    return reading ?? ((await this.whisper.withEncoded(passage, false, inItsLanguage)) as Reading);
  }

  private otherLanguage({ whole, passage }: Encoded, expected: string): ReturnType<typeof likeliest> | undefined {
    const heard = likeliest(whole);
    const isAnother = heard.certainty > 0.5 && oddsOf(whole, expected) < heard.certainty / 4;
    return isAnother && !this.options.language && showsLanguage(passage) ? heard : undefined;
  }

  private async read(encoded: Encoded, language: string, careful = false): Promise<Reading> {
    const reading = await this.readPlainly(encoded, language, careful);
    const { terms, translate } = this.options;
    const misheard = terms.length > 0 && !isInvented(reading) ? findMisheard(reading.words, terms) : [];
    if (misheard.length === 0) return reading;
    const context = `${misheard.join(", ")}.`;
    const prompted = await this.whisper.read(encoded, { language, translate, context, watched: [] });
    return { ...reading, words: takeTerms(reading.words, prompted.words, misheard) };
  }

  /** A `careful` reading always starts without the hesitant text. */
  private async readPlainly(encoded: Encoded, language: string, careful = false): Promise<Reading> {
    const { translate } = this.options;
    const { text, cues } = (!translate && HESITATIONS[language]) || {};
    const readAfter = (context = "") =>
      this.whisper.read(encoded, { language, translate, context, watched: cues ?? [] });
    if (!careful && (isHesitant(this.history) || !cues)) return readAfter(text);

    const plain = await readAfter();
    if (plain.chance <= LEAST_CUE || isInvented(plain)) return plain;
    const other = await readAfter(text);
    // A loop on a stutter is kept the first time, because its halves are then heard again.
    const usable = other.ended ? other.words.length + FEW_WORDS > plain.words.length : !careful;
    return usable && hasHesitation(other) ? other : plain;
  }

  /** Two at a time, since each takes memory while it is read. */
  private again(passages: Passage[], language: string): Promise<Reading[]> {
    return pLimit(2).map(passages, (passage) => this.hear(passage, language, true));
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
    if (words.length > 0 && (!(this.spoken ?? this.history.language) || showsLanguage(passage))) this.spoken = language;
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
