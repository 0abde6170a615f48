import type { TimeRange } from "@/lib/transcript/time-range";
import { LONGEST_HESITATION, type Unwritten } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";
import { gapsBetween, secondsOfVoice } from "../gaps";
import { LANGUAGES } from "../languages";
import { type Passage, secondsOfSound, trimmed } from "../passage";
import type { LanguageOdds } from "./listen";
import { meanLog, type Reading } from "./whisper";

/** What Whisper calls music and noise, having heard little else under these names. */
export const CATCH_ALL_LANGUAGES = new Set(["sn", "jw", "km", "haw", "nn", "la", "cy", "bo", "si", "mi"]);

/** The likeliest language, and how far that can be trusted, from 0 to 1. */
export function likeliest({ odds, noSpeech }: LanguageOdds): { language: string; certainty: number } {
  const top = Math.max(...odds);
  const language = LANGUAGES[odds.indexOf(top)] as string;
  return {
    language,
    certainty: (CATCH_ALL_LANGUAGES.has(language) ? top ** 8 : top) * Math.min(1, 2 * (1 - noSpeech)),
  };
}

export const oddsOf = ({ odds }: LanguageOdds, language: string) => odds[LANGUAGES.indexOf(language)] ?? 0;

/** How sure the model was of its text: the mean log-probability. A loop is sure of itself, and counts as the worst. */
export function scoreOf({ ended, probabilities }: Reading): number {
  return ended && probabilities.length > 0 ? meanLog(probabilities) : Number.NEGATIVE_INFINITY;
}

/** Turbo never gives the no-speech token more than this, and answers music with a confident "Thank you." */
const NO_SPEECH_UNUSED = 1e-8;

/**
 * Whether the text was made up for music or noise. The no-speech token alone misses most real music, but the model
 * then has no idea how to begin, nor of the language.
 */
export function isInvented(reading: Reading): boolean {
  if (isFluent(reading)) return false;
  if (reading.whole.noSpeech > 0.6) return true;
  const opening = meanLog(reading.probabilities.slice(0, 3));
  const brief = reading.words.length < 12;
  const { certainty } = likeliest(reading.whole);
  // A few words over a long sound are made up, but the same words over a sound of their own length were said.
  const fillsItsSound = reading.words.length >= Math.max(3, 1.5 * secondsOfSound(reading.passage));
  const guessed = brief && !fillsItsSound && certainty < 0.9 && (reading.probabilities[0] ?? 0) < 0.35;
  if (reading.whole.noSpeech < NO_SPEECH_UNUSED && guessed) return true;
  if (certainty > 0.6) return brief && opening < -1.6 && scoreOf(reading) < -1.2;
  const sparse = reading.words.length < secondsOfSound(reading.passage) / 2;
  return sparse || (opening < -1 && (brief || scoreOf(reading) < -0.7));
}

/** A whole phrase written without doubt is speech, whatever the model first made of the sound. */
const isFluent = (reading: Reading) => reading.words.length >= 6 && scoreOf(reading) > -0.5;

/** Text that is added to a finished reading has to be surer than merely not invented. */
export function isConvincing(reading: Reading): boolean {
  const heard = reading.whole.noSpeech < 0.4 && likeliest(reading.whole).certainty > 0.6;
  return isFluent(reading) || (heard && scoreOf(reading) > -0.9 && (reading.probabilities[0] ?? 0) > 0.1);
}

/** The score under which OpenAI's own code tries again. */
const DOUBT = -1;

export const isDoubtful = (reading: Reading) => scoreOf(reading) < DOUBT;

/** The stretch, in the source's seconds, in which the speech goes from one language to another. */
export function findLanguageChange({ spans, passage }: Pick<Reading, "spans" | "passage">): TimeRange | undefined {
  const sure = spans.map((span) => ({ ...span, ...likeliest(span) })).filter(({ certainty }) => certainty > 0.8);
  for (const [index, after] of sure.entries()) {
    const before = sure[index - 1];
    if (!before || before.language === after.language) continue;
    const middle = (span: TimeRange) => passage.start + (span.start + span.end) / 2;
    return { start: middle(before), end: middle(after) };
  }
  return undefined;
}

/** In seconds: a gap between words is heard again when it is this long and has this much voice. */
const SHORTEST_GAP = 0.7;
const LEAST_VOICE = 0.25;

/** What the model made of the spans that lie inside a part of the passage, give or take `slack` seconds. */
function heardIn({ passage, spans }: Reading, part: TimeRange, slack: number): LanguageOdds[] {
  return spans.filter(
    ({ start, end }) => passage.start + start > part.start - slack && passage.start + end < part.end + slack,
  );
}

/** The parts of a passage that sound like a voice and have no words. */
export function findUnwritten(reading: Reading, words: Word[]): Passage[] {
  return gapsBetween(words, reading.passage, SHORTEST_GAP)
    .map(trimmed)
    .filter((gap) => {
      // Music always has sound with a pitch, so the model's own ear decides where it has a clear view.
      const heard = heardIn(reading, gap, 1);
      if (heard.length > 1 && heard.every((span) => likeliest(span).certainty < 0.7)) return false;
      return secondsOfVoice(gap) >= LEAST_VOICE;
    });
}

/** Whether the model plainly heard speech in a gap of its own text. */
export function hearsSpeechIn(reading: Reading, gap: Passage): boolean {
  return heardIn(reading, gap, 0.2).some((span) => span.noSpeech < 0.4 && likeliest(span).certainty > 0.9);
}

/** The speech that the model heard and that, after every second try, has no words. */
export function findMissed(reading: Reading, words: Word[]): Unwritten[] {
  const { language, certainty } = likeliest(reading.whole);
  if (words.length === 0 && certainty > 0.6 && secondsOfVoice(reading.passage) >= 1) {
    const { start, end } = trimmed(reading.passage);
    return [{ start, end, language }];
  }
  if (words.some(({ measured }) => !measured)) return [];
  return gapsBetween(words, reading.passage, LONGEST_HESITATION)
    .map(trimmed)
    .filter(
      (gap) => heardIn(reading, gap, 1).some((span) => likeliest(span).certainty > 0.7) && secondsOfVoice(gap) >= 1,
    )
    .map(({ start, end }) => ({ start, end }));
}
